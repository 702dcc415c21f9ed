{{- /* A rule that opens the port of a URL, or nothing for an empty one. */}}
{{- define "diorama.egressTo" -}}
{{- if . }}
{{- $url := urlParse . }}
{{- $port := regexFind ":[0-9]+$" $url.host | trimPrefix ":" | default (ternary "80" "443" (eq $url.scheme "http")) }}
- ports: [{port: {{ $port }}}]
{{- end }}
{{- end }}

{{- define "diorama.egressToStores" -}}
{{- if .Values.redis.external.host }}
{{- range include "diorama.redisHosts" . | fromJsonArray }}{{ include "diorama.egressTo" (print "redis://" .) }}{{ end }}
{{- else }}
- to:
    - podSelector: {{- include "diorama.anyOf" (list . (list "redis")) | nindent 8 }}
  ports: [{port: 6379}]
{{- end }}
{{- include "diorama.egressTo" .Values.bucket.url }}
{{- end }}

{{- /* The start of a policy, up to its first rules of egress. Takes (list ROOT COMPONENT). */}}
{{- define "diorama.policy" -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "diorama.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "diorama.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- if ne (last .) "redis" }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- include "diorama.egressTo" (first .).Values.serviceAccount.stsUrl | indent 4 }}
    {{- with (first .).Values.networkPolicy.egress }}{{ toYaml . | nindent 4 }}{{ end }}
  {{- end }}
{{- end }}

{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- $workers := keys .Values.workers | sortAlpha }}
{{- $gateways := include "diorama.anyOf" (list . (list "gateway")) }}
---
{{ include "diorama.policy" (list . "gateway") }}
    {{- include "diorama.egressToStores" . | indent 4 }}
  ingress:
    - ports: [{port: 7400}, {port: 7480}]
      {{- with $policy.clients }}
      from:
        {{- toYaml . | nindent 8 }}
        - podSelector: {{- include "diorama.anyOf" (list $ (list "catalog")) | nindent 12 }}
      {{- end }}
    {{- with $policy.monitors }}
    - ports: [{port: 7480}]
      from: {{- toYaml . | nindent 8 }}
    {{- end }}
    - ports: [{port: 7401}]
      from:
        - podSelector: {{- include "diorama.anyOf" (list . $workers) | nindent 12 }}

{{- range $workers }}
---
{{ include "diorama.policy" (list $ .) }}
    - to:
        - podSelector: {{- $gateways | nindent 12 }}
      ports: [{port: 7401}]
    {{- include "diorama.egressToStores" $ | indent 4 }}
  ingress:
    - ports: [{port: 7480}]
      {{- with $policy.monitors }}
      from: {{- toYaml . | nindent 8 }}
      {{- end }}
{{- end }}
---
{{ include "diorama.policy" (list . "catalog") }}
    - to:
        - podSelector: {{- $gateways | nindent 12 }}
      ports: [{port: 7400}]
    {{- include "diorama.egressTo" .Values.catalog.bucket.url | indent 4 }}
---
{{ include "diorama.policy" (list . "knowledge") }}
    {{- include "diorama.egressToStores" . | indent 4 }}
    {{- include "diorama.egressTo" .Values.knowledge.url | indent 4 }}

{{- if not .Values.redis.external.host }}
---
{{ include "diorama.policy" (list . "redis") }}
  ingress:
    - ports: [{port: 6379}]
      from:
        - podSelector: {{- include "diorama.anyOf" (list . (concat $workers (list "gateway" "knowledge"))) | nindent 12 }}
{{- end }}
{{- end }}
