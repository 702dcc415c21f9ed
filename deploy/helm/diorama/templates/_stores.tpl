{{/* The external Redis servers, as a JSON list of HOST:PORT. */}}
{{- define "diorama.redisHosts" -}}
{{- with .Values.redis.external -}}
{{- prepend .otherHosts (print .host ":" (int .port)) | toJson -}}
{{- end -}}
{{- end }}

{{- define "diorama.hasTunnel" -}}
{{- if and .Values.redis.external.host .Values.redis.external.tls.enabled }}true{{ end -}}
{{- end }}

{{- define "diorama.redisUrl" -}}
{{- $external := .Values.redis.external -}}
{{- if not $external.host -}}
redis://{{ include "diorama.name" . }}-redis:6379
{{- else -}}
{{- $hosts := include "diorama.redisHosts" . | fromJsonArray -}}
{{- if $external.tls.enabled -}}
{{- $count := len $hosts -}}
{{- $hosts = list -}}
{{- range until $count }}{{ $hosts = append $hosts (print "127.0.0.1:" (add 6379 .)) }}{{ end -}}
{{- end -}}
redis://{{ with $external.user }}{{ . }}@{{ end }}{{ join "," $hosts }}
{{- with int $external.database }}/{{ . }}{{ end -}}
{{- end -}}
{{- end }}

{{/*
What a container that uses Redis and the bucket needs, as YAML: its `flags`, and its `secrets`,
which are files by name, each from a [Secret, key].
*/}}
{{- define "diorama.stores" -}}
{{- $flags := dict "redis" (include "diorama.redisUrl" .) "blob-share-mb" .Values.redis.blobShareMb -}}
{{- $secrets := dict -}}
{{- $external := .Values.redis.external -}}
{{- if not $external.host -}}
{{- $_ := set $secrets "redis-password" (list (include "diorama.secretName" .) "redis-password") -}}
{{- else if $external.passwordSecret -}}
{{- $_ := set $secrets "redis-password" (list $external.passwordSecret $external.passwordKey) -}}
{{- end -}}
{{- with .Values.bucket.url }}{{ $_ := set $flags "bucket" . }}{{ end -}}
{{- with .Values.bucket.keysSecret }}{{ $_ := set $secrets "bucket-keys" (list . "credentials") }}{{ end -}}
{{- dict "flags" $flags "secrets" $secrets | toYaml -}}
{{- end }}

{{- define "diorama.tunnelConfig" -}}
{{- $tls := .Values.redis.external.tls -}}
foreground = yes
syslog = no
debug = warning
{{- range $index, $address := include "diorama.redisHosts" . | fromJsonArray }}
{{- $host := regexReplaceAll ":[0-9]+$" $address "" }}

[redis-{{ $index }}]
client = yes
accept = 127.0.0.1:{{ add 6379 $index }}
connect = {{ $address }}
; A failover may give the name another address.
delay = yes
verifyChain = yes
{{ ternary "checkIP" "checkHost" (regexMatch "^[0-9.]+$" $host) }} = {{ $host }}
CAfile = {{ ternary "/etc/ssl/certs/ca-certificates.crt" "/run/tunnel/ca.crt" (empty $tls.caSecret) }}
{{- if $tls.clientSecret }}
cert = /run/tunnel/tls.crt
key = /run/tunnel/tls.key
{{- end }}
{{- end }}
{{- end }}
