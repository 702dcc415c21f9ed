image:
  # Build it from deploy/Dockerfile, and push it where your cluster can pull it.
  repository: diorama
  tag: ""  # By default, the chart's appVersion.
  pullPolicy: IfNotPresent
  pullSecrets: []  # Names.

# Flags of every server, without their dashes: {log-calls: failed}. The gateway and each worker have
# `settings` of their own too, which win.
settings: {}

drain:
  # After SIGTERM the gateway serves on for this long, while Services and Ingresses drop it.
  delaySeconds: 5
  # Then a server has this long to finish its work. The grace period is worked out from both.
  seconds: 25

# For every pod. The gateway, each worker, Redis and each Job have a `pod` too, whose keys win. The
# keys: annotations, labels, nodeSelector, tolerations, affinity, priorityClassName,
# topologySpreadConstraints, securityContext, and env, volumes and volumeMounts to add.
pod: {}

gateway:
  replicas: 2  # With autoscaling, the least.
  maxReplicas: 6
  settings: {}
  resources:
    requests: {cpu: 500m, memory: 256Mi}
    limits: {memory: 2Gi}
  pod: {}
  service:
    type: ClusterIP
    annotations: {}

workers:
  expander:
    replicas: 2
    maxReplicas: 6
    settings: {threads: 2}
    resources:
      requests: {cpu: 250m, memory: 128Mi}
      limits: {memory: 1Gi}
    pod: {}
  relations:
    replicas: 2
    maxReplicas: 6
    # With trust-crowd, what HeartESP's anonymous players agree on enters everyone's scenes unreviewed.
    settings: {threads: 2, trust-crowd: false}
    resources:
      requests: {cpu: 250m, memory: 128Mi}
      limits: {memory: 1Gi}
    pod: {}
  assets:
    replicas: 2
    maxReplicas: 10
    settings: {threads: 2}
    resources:
      requests: {cpu: 500m, memory: 256Mi}
      limits: {memory: 2Gi}
    pod: {}
  placer:
    replicas: 2
    maxReplicas: 20
    settings: {threads: 2}
    resources:
      requests: {cpu: "1", memory: 128Mi}
      limits: {memory: 1Gi}
    pod: {}
  renderer:
    replicas: 2
    maxReplicas: 20
    settings: {threads: 2}
    resources:
      requests: {cpu: "1", memory: 512Mi}
      limits: {memory: 5Gi}
    pod: {}
  mediator:
    replicas: 2
    maxReplicas: 6
    # Each of its tasks, of which two slots hold up to five, may plan with --plan-memory (1 GB).
    settings: {threads: 2}
    resources:
      requests: {cpu: 250m, memory: 256Mi}
      limits: {memory: 6Gi}
    pod: {}

autoscaling:
  # cpu: a HorizontalPodAutoscaler for each Deployment.
  # keda: each kind of worker follows its own backlog, and the gateway its CPU.
  # none: `replicas` of each.
  mode: cpu
  cpuPercent: 80  # Of the request.
  keda:
    # A Prometheus that scrapes the gateways, such as http://prometheus.monitoring:9090.
    prometheus: ""
    authenticationRef: {}  # {name: …} of a TriggerAuthentication.
    triggerMetadata: {}  # More for the trigger, such as {authModes: bearer}.
    tasksPerReplica: 8  # Waiting and running.

# Each gets a random token, under the key token-NAME of the chart's Secret. `rate` is requests a
# second. The chart adds `catalog` for its Jobs and `metrics` for Prometheus.
tokens:
  operators: {scopes: [generate, play, administer]}
  games: {scopes: [generate, play]}

# A Secret of your own in place of the chart's, with the keys tokens.csv, bus-key, redis-password,
# token-catalog and token-metrics. Tools that only render the chart, such as Argo CD, need it.
existingSecret: ""

tls:
  # A Secret with tls.crt and tls.key, for the gateway's gRPC and HTTP. The certificate must name
  # the gateway's Service, as in diorama-gateway.
  secret: ""
  caKey: ca.crt  # Its key with the authority's certificate; empty to trust the system's.

redis:
  blobShareMb: 512
  # The bundled one runs unless `external.host` is set.
  bundled:
    image: redis:7.2
    maxMemoryMb: 1536
    resources:
      # Rewriting the append-only file can take as much memory again.
      requests: {cpu: 500m, memory: 1Gi}
      limits: {memory: 3Gi}
    storage: 8Gi
    storageClass: ""
    pod: {}
  external:
    host: ""
    port: 6379
    otherHosts: []  # HOST:PORT of replicas. Whichever is the primary is used.
    user: ""
    database: 0
    passwordSecret: ""  # Empty if it has no password.
    passwordKey: password
    tls:
      enabled: false  # Adds stunnel to each pod that uses Redis.
      caSecret: ""  # With ca.crt; empty to trust the system's authorities.
      clientSecret: ""  # With tls.crt and tls.key, if Redis asks for a certificate.
      resources:
        requests: {cpu: 50m, memory: 16Mi}
        limits: {memory: 128Mi}

bucket:
  url: ""  # Keeps blobs in https://HOST/BUCKET and not in Redis.
  keysSecret: ""  # With the key `credentials`, in the form of ~/.aws/credentials.

# Gives pods their keys to the buckets, in place of a `keysSecret`.
serviceAccount:
  name: ""  # One of yours, for every pod but Redis.
  stsUrl: ""  # Where its token is exchanged, such as https://sts.eu-west-1.amazonaws.com.

catalog:
  job: false  # Runs now, and again whenever an upgrade changes it.
  schedule: ""  # A CronJob's, such as "0 3 * * *".
  # The rows, as `diorama batch` reads them: --set-file catalog.requests=rooms.csv
  requests: ""
  requestsConfigMap: ""  # Or a ConfigMap of yours, with the key `requests`.
  settings: {}  # Flags of `diorama batch`: {formats: json, seed: 1-100}
  # It goes to `bucket.url` if that is set, and otherwise onto a volume.
  bucket:
    url: ""  # https://HOST/BUCKET/FOLDER
    keysSecret: ""
  volume:
    existingClaim: ""
    storage: 20Gi
    storageClass: ""
    accessMode: ReadWriteOnce
  resources:
    requests: {cpu: 250m, memory: 256Mi}
    limits: {memory: 2Gi}
  pod: {}

# A Job imports all of these, and runs again whenever an upgrade changes it.
knowledge:
  files: {}  # By name: --set-file 'knowledge.files.ours\.facts=ours.facts'
  volume:
    existingClaim: ""
    paths: []
  url: ""  # A file to fetch, such as ConceptNet's dump.
  resources:
    requests: {cpu: "1", memory: 512Mi}
    limits: {memory: 2Gi}
  pod: {}

networkPolicy:
  enabled: true
  # Peers, as in a NetworkPolicy's `from`. Empty lets anyone connect, and tokens do the rest.
  clients: []  # To the gateway's gRPC and HTTP.
  monitors: []  # To every server's metrics. With `clients`, name your Prometheus here.
  # Rules to add. DNS, the bus, Redis and the ports of the URLs above are open already. The online
  # model libraries need [{ports: [{port: 443}]}].
  egress: []

monitoring:
  podMonitor: false  # This and `rules` are for the Prometheus Operator.
  rules: false
  dashboard: false  # A ConfigMap for Grafana's sidecar.
  labels: {}  # Those by which your Prometheus picks its monitors and rules.

ingress:
  host: ""  # Serves HTTP and the pages under this name.
  className: ""
  annotations: {}
  tlsSecret: ""
