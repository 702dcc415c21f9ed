{{- $monitoring := .Values.monitoring }}
{{- if $monitoring.podMonitor }}
{{- /* Not a ServiceMonitor, whose own label `service` would push aside that of the metrics. */}}
{{- range $kind, $components := dict "gateway" (list "gateway") "workers" (keys .Values.workers) }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "diorama.metadata" (list $ $kind "monitoring") | nindent 2 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector: {{- include "diorama.anyOf" (list $ $components) | nindent 4 }}
  podMetricsEndpoints:
    - port: http
      interval: 15s
      authorization:
        credentials: {name: {{ include "diorama.secretName" $ | quote }}, key: token-metrics}
      {{- if and (eq $kind "gateway") $.Values.tls.secret }}
      scheme: https
      tlsConfig:
        serverName: {{ include "diorama.name" $ }}-gateway
        {{- with $.Values.tls.caKey }}
        ca:
          secret: {name: {{ quote $.Values.tls.secret }}, key: {{ quote . }}}
        {{- end }}
      {{- end }}
{{- end }}
{{- end }}

{{- if $monitoring.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "diorama.metadata" (list . "alerts" "monitoring") | nindent 2 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec: {{- .Files.Get "monitoring/alerts.yml" | nindent 2 }}
{{- end }}

{{- if $monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "diorama.metadata" (list . "dashboard" "monitoring") | nindent 2 }}
    grafana_dashboard: "1"
data:
  diorama.json: {{ .Files.Get "monitoring/dashboard.json" | toJson }}
{{- end }}
