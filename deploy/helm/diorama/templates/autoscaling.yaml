{{- $scaling := .Values.autoscaling }}
{{- $name := include "diorama.name" . }}
{{- if and (eq $scaling.mode "keda") (not $scaling.keda.prometheus) }}
{{- fail "autoscaling.mode=keda needs autoscaling.keda.prometheus, the address of a Prometheus that scrapes the gateways" }}
{{- end }}
{{- /* The queues that each program serves. */}}
{{- $queues := dict "expander" "Expander" "relations" "Relations|Crowd|HeartEsp" "assets" "Assets"
      "placer" "Placer" "renderer" "Renderer" "mediator" "Mediator|Planner|Plots|Stories" }}
{{- if ne $scaling.mode "none" }}
{{- range $component, $values := merge (dict "gateway" .Values.gateway) .Values.workers }}
{{- $most := max $values.replicas $values.maxReplicas }}
---
{{- if and (eq $scaling.mode "keda") (ne $component "gateway") }}
{{- /* Running tasks count too, or workers that just keep up would be scaled away. */}}
{{- $query := printf `sum({__name__=~"diorama_backlog|diorama_tasks_running",namespace="%s",pod=~"%s-gateway-.*",service=~"%s"})`
      $.Release.Namespace $name (get $queues $component) }}
# KEDA refuses a Deployment that has an autoscaler, and Helm would remove that of the mode `cpu` only
# after the upgrade. A hook with its name removes it first, and then itself.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "diorama.metadata" (list $ $component) | nindent 2 }}
  annotations:
    helm.sh/hook: pre-upgrade,pre-rollback
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $name }}-nothing}
  maxReplicas: 1
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "diorama.metadata" (list $ $component) | nindent 2 }}
spec:
  scaleTargetRef: {name: {{ $name }}-{{ $component }}}
  minReplicaCount: {{ $values.replicas }}
  maxReplicaCount: {{ $most }}
  triggers:
    - type: prometheus
      metricType: AverageValue
      {{- with $scaling.keda.authenticationRef }}
      authenticationRef: {{ toJson . }}
      {{- end }}
      metadata:
        {{- mergeOverwrite (dict "serverAddress" $scaling.keda.prometheus "query" $query
              "threshold" (toJson $scaling.keda.tasksPerReplica) "ignoreNullValues" "false")
              $scaling.keda.triggerMetadata | toYaml | nindent 8 }}
{{- else }}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "diorama.metadata" (list $ $component) | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $name }}-{{ $component }}}
  minReplicas: {{ $values.replicas }}
  maxReplicas: {{ $most }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $scaling.cpuPercent }}}
{{- end }}
{{- end }}
{{- end }}
