# No autoscaling and no NetworkPolicy, with a plain Redis and a volume of the operator's own.
autoscaling: {mode: none}
networkPolicy: {enabled: false}
redis:
  external: {host: 10.0.0.5}
catalog:
  job: true
  requests: "prompt\nkitchen\n"
  volume: {existingClaim: catalogs}
