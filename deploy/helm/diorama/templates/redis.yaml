{{- $external := .Values.redis.external }}
{{- if and $external.user (not $external.passwordSecret) }}
{{- fail "redis.external.user needs redis.external.passwordSecret" }}
{{- end }}
{{- if include "diorama.hasTunnel" . }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "diorama.metadata" (list . "tunnel") | nindent 2 }}
data:
  stunnel.conf: |
    {{- include "diorama.tunnelConfig" . | nindent 4 }}
{{- end }}

{{- define "diorama.redisContainer" -}}
# Redis reads no password from a file, but takes its hash.
command:
  - sh
  - -c
  - |
    hash=$(printf %s "$(tr -d '\r' < /run/secrets/diorama/redis-password)" | sha256sum | cut -c-64)
    exec redis-server "$@" --user default on "#$hash" '~*' '&*' +@all
  - sh
ports:
  - {name: redis, containerPort: 6379}
# It accepts connections while it loads its data too.
livenessProbe: {tcpSocket: {port: redis}, periodSeconds: 10, failureThreshold: 6}
readinessProbe:
  exec:
    command:
      - sh
      - -c
      - |
        export REDISCLI_AUTH="$(tr -d '\r' < /run/secrets/diorama/redis-password)"
        redis-cli -h 127.0.0.1 ping | grep -qx PONG
  periodSeconds: 3
  timeoutSeconds: 5
{{- end }}

{{- if not $external.host }}
{{- $bundled := .Values.redis.bundled }}
{{- if ge (int .Values.redis.blobShareMb) (int $bundled.maxMemoryMb) }}
{{- fail "redis.blobShareMb leaves no room for jobs; raise redis.bundled.maxMemoryMb, and its memory limit" }}
{{- end }}
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "diorama.metadata" (list . "redis") | nindent 2 }}
spec:
  serviceName: {{ include "diorama.name" . }}-redis
  replicas: 1
  selector:
    matchLabels: {{- include "diorama.selector" (list . "redis") | nindent 6 }}
  template:
    {{- include "diorama.pod" (dict "root" . "component" "redis" "values" $bundled "image" $bundled.image
          "command" (list "--bind" "0.0.0.0" "--dir" "/data" "--save" "" "--appendonly" "yes" "--appendfsync" "always"
            "--maxmemory" (print (int $bundled.maxMemoryMb) "mb") "--maxmemory-policy" "noeviction")
          "secrets" (dict "redis-password" (list (include "diorama.secretName" .) "redis-password"))
          "container" (include "diorama.redisContainer" . | fromYaml)
          "mounts" (list (dict "name" "data" "mountPath" "/data"))) | nindent 4 }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $bundled.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ quote $bundled.storage }}}
---
apiVersion: v1
kind: Service
metadata: {{- include "diorama.metadata" (list . "redis") | nindent 2 }}
spec:
  clusterIP: None
  # A name that is always there is never cached as missing, and Redis itself says that it is loading.
  publishNotReadyAddresses: true
  selector: {{- include "diorama.selector" (list . "redis") | nindent 4 }}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
{{- end }}
