{{- if not .Values.existingSecret }}
{{- $name := include "diorama.name" . }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace $name).data | default dict }}
{{- $tokens := dict "catalog" (dict "scopes" (list "generate") "rate" 0) "metrics" (dict "scopes" list "rate" 0) }}
{{- range $holder, $grant := .Values.tokens }}{{ if $grant }}{{ $_ := set $tokens $holder $grant }}{{ end }}{{ end }}
{{- $data := dict }}
{{- range list "bus-key" "redis-password" }}
  {{- $_ := set $data . (get $kept . | default (randAlphaNum 48 | b64enc)) }}
{{- end }}
{{- $table := "name,token,scopes,rate\n" }}
{{- range $holder, $grant := $tokens }}
  {{- $token := get $kept (print "token-" $holder) | default (randAlphaNum 48 | b64enc) }}
  {{- $_ := set $data (print "token-" $holder) $token }}
  {{- $rate := ternary (int $grant.rate) "" (hasKey $grant "rate") }}
  {{- $table = printf "%s%s,%s,%s,%v\n" $table $holder (b64dec $token | trim) (join " " $grant.scopes) $rate }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "diorama.labels" (list . "secrets") | nindent 4 }}
  annotations:
    # It outlives the release, as Redis's volume does.
    helm.sh/resource-policy: keep
data: {{- set $data "tokens.csv" (b64enc $table) | toYaml | nindent 2 }}
{{- end }}
