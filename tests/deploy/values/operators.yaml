# KEDA, the Prometheus Operator, an Ingress, and all that a pod may be given.
autoscaling:
  mode: keda
  keda:
    prometheus: http://prometheus.monitoring:9090
    authenticationRef: {name: prometheus}
    triggerMetadata: {authModes: bearer}
monitoring: {podMonitor: true, rules: true, dashboard: true, labels: {release: prometheus}}
tls: {secret: gateway-tls}
ingress: {host: rooms.example.com, className: nginx, tlsSecret: rooms, annotations: {a: b}}
image: {repository: example.com/diorama, tag: "1.10", pullSecrets: [registry]}
settings: {log-calls: failed, rate-limit: 1000000}
drain: {seconds: 900, delaySeconds: 0}
tokens:
  games: {scopes: [generate], rate: 500}
serviceAccount: {name: scenes, stsUrl: "https://sts.example.com:8443"}
pod:
  labels: {team: games}
  annotations: {note: "1"}
  nodeSelector: {pool: shared}
  tolerations: [{key: spot, operator: Exists}]
gateway:
  service: {type: LoadBalancer, annotations: {a: b}}
workers:
  placer:
    replicas: 4
    maxReplicas: 50
    settings: {threads: 8, log-calls: none}
    pod:
      nodeSelector: {pool: compute}
      env: [{name: DIORAMA_CACHE_MB, value: "100"}]
      volumes: [{name: extra, emptyDir: {}}]
      volumeMounts: [{name: extra, mountPath: /extra}]
