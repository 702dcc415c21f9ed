# Stores and secrets of the operator's own, with TLS wherever it can be.
existingSecret: own
tls: {secret: gateway-tls}
redis:
  external:
    host: redis-a.example.com
    port: 6380
    otherHosts: ["redis-b.example.com:6380"]
    user: diorama
    database: 2
    passwordSecret: redis-login
    tls: {enabled: true, caSecret: redis-tls, clientSecret: redis-tls}
bucket: {url: "http://s3.example.com:9000/scenes/blobs", keysSecret: bucket-keys}
catalog:
  schedule: "@daily"
  requestsConfigMap: rooms
  settings: {formats: "json,glb"}
  bucket: {url: "http://s3.example.com:9000/scenes/catalog", keysSecret: bucket-keys}
knowledge:
  files:
    edges.csv: |
      relation,start,end
      AtLocation,gong,izakaya
networkPolicy:
  clients: [{namespaceSelector: {matchLabels: {team: games}}}]
  monitors: [{namespaceSelector: {matchLabels: {team: monitoring}}}]
