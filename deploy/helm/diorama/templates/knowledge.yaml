{{- $knowledge := .Values.knowledge }}
{{- if ne (empty $knowledge.volume.existingClaim) (empty $knowledge.volume.paths) }}
{{- fail "knowledge.volume needs both existingClaim and paths" }}
{{- end }}
{{- if or $knowledge.files $knowledge.volume.paths $knowledge.url }}
{{- $command := list "diorama" "knowledge" "import" }}
{{- $mounts := list }}
{{- $volumes := list }}
{{- $prepare := dict }}
{{- with $knowledge.url }}
  {{- $command = append $command "/tmp/download" }}
  {{- $prepare = dict "resources" $knowledge.resources
        "args" (list "diorama" "knowledge" "download" "--no-import" "--out=/tmp/download" (print "--url=" .)) }}
{{- end }}
{{- with $knowledge.volume.existingClaim }}
  {{- range $knowledge.volume.paths }}{{ $command = append $command (print "/knowledge/volume/" .) }}{{ end }}
  {{- $mounts = append $mounts (dict "name" "volume" "mountPath" "/knowledge/volume" "readOnly" true) }}
  {{- $volumes = append $volumes (dict "name" "volume" "persistentVolumeClaim" (dict "claimName" . "readOnly" true)) }}
{{- end }}
{{- with $knowledge.files }}
  {{- range keys . | sortAlpha }}{{ $command = append $command (print "/knowledge/files/" .) }}{{ end }}
  {{- $mounts = append $mounts (dict "name" "files" "mountPath" "/knowledge/files" "readOnly" true) }}
  {{- $volumes = append $volumes (dict "name" "files" "configMap" (dict "name" (print (include "diorama.name" $) "-knowledge"))) }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "diorama.metadata" (list $ "knowledge") | nindent 2 }}
binaryData:
  {{- range $file, $content := . }}
  {{ quote $file }}: {{ b64enc $content | quote }}
  {{- end }}
{{- end }}
{{- $stores := include "diorama.stores" . | fromYaml }}
{{- $job := include "diorama.job" (dict "root" . "component" "knowledge" "values" $knowledge "redis" true
      "command" $command "flags" $stores.flags "secrets" $stores.secrets "prepare" $prepare
      "mounts" $mounts "volumes" $volumes) }}
{{- $hash := print $job (toJson $knowledge.files) | sha256sum | trunc 8 }}
---
apiVersion: batch/v1
kind: Job
metadata: {{- include "diorama.metadata" (list . (print "knowledge-" $hash) "knowledge") | nindent 2 }}
spec: {{- $job | nindent 2 }}
{{- end }}
