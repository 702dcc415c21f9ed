{{- $catalog := .Values.catalog }}
{{- if or $catalog.job $catalog.schedule }}
{{- if eq (empty $catalog.requests) (empty $catalog.requestsConfigMap) }}
{{- fail "a catalog needs one of catalog.requests (--set-file catalog.requests=rooms.csv) and catalog.requestsConfigMap" }}
{{- end }}
{{- $name := include "diorama.name" . }}
{{- $flags := dict "server" (print $name "-gateway:7400") "out" ($catalog.bucket.url | default "/catalog") }}
{{- $secrets := dict "token" (list (include "diorama.secretName" .) "token-catalog") }}
{{- with .Values.tls.secret }}
  {{- $_ := set $flags "tls" true }}
  {{- if $.Values.tls.caKey }}{{ $_ := set $secrets "tls-ca" (list . $.Values.tls.caKey) }}{{ end }}
{{- end }}
{{- with $catalog.bucket.keysSecret }}{{ $_ := set $secrets "bucket-keys" (list . "credentials") }}{{ end }}
{{- $mounts := list (dict "name" "requests" "mountPath" "/requests" "readOnly" true) }}
{{- $volumes := list (dict "name" "requests" "configMap" (dict "name" ($catalog.requestsConfigMap | default (print $name "-catalog")))) }}
{{- if not $catalog.bucket.url }}
  {{- $mounts = append $mounts (dict "name" "catalog" "mountPath" "/catalog") }}
  {{- $claim := $catalog.volume.existingClaim | default (print $name "-catalog") }}
  {{- $volumes = append $volumes (dict "name" "catalog" "persistentVolumeClaim" (dict "claimName" $claim)) }}
{{- end }}
{{- $job := include "diorama.job" (dict "root" . "component" "catalog" "values" $catalog
      "command" (list "diorama" "batch" "/requests/requests") "flags" (mergeOverwrite $flags $catalog.settings)
      "secrets" $secrets "mounts" $mounts "volumes" $volumes) }}

{{- with $catalog.requests }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "diorama.metadata" (list $ "catalog") | nindent 2 }}
binaryData:
  requests: {{ b64enc . | quote }}
{{- end }}

{{- if not (or $catalog.bucket.url $catalog.volume.existingClaim) }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "diorama.metadata" (list . "catalog") | nindent 2 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [{{ $catalog.volume.accessMode }}]
  {{- with $catalog.volume.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: {storage: {{ quote $catalog.volume.storage }}}
{{- end }}

{{- if $catalog.job }}
{{- /* A Job cannot be changed, so another Job has another name. */}}
{{- $hash := print $job $catalog.requests | sha256sum | trunc 8 }}
---
apiVersion: batch/v1
kind: Job
metadata: {{- include "diorama.metadata" (list . (print "catalog-" $hash) "catalog") | nindent 2 }}
spec: {{- $job | nindent 2 }}
{{- end }}

{{- with $catalog.schedule }}
---
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "diorama.metadata" (list $ "catalog") | nindent 2 }}
spec:
  schedule: {{ quote . }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec: {{- $job | nindent 6 }}
{{- end }}
{{- end }}
