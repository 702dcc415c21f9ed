{{- /* The gateway and each kind of worker. */}}
{{- $name := include "diorama.name" . }}
{{- $secret := include "diorama.secretName" . }}
{{- range $component, $values := merge (dict "gateway" .Values.gateway) .Values.workers }}
{{- $stores := include "diorama.stores" $ | fromYaml }}
{{- $secrets := merge $stores.secrets (dict "tokens" (list $secret "tokens.csv") "bus-key" (list $secret "bus-key")) }}
{{- $flags := merge $stores.flags (dict "http" "0.0.0.0:7480" "drain" $.Values.drain.seconds) }}
{{- $ports := list (dict "name" "http" "containerPort" 7480) }}
{{- $scheme := "HTTP" }}
{{- $delay := 0 }}
{{- if eq $component "gateway" }}
  {{- $delay = int $.Values.drain.delaySeconds }}
  {{- $flags = merge $flags (dict "grpc" "0.0.0.0:7400" "bus" "tcp://0.0.0.0:7401" "drain-delay" $delay) }}
  {{- /* Workers learn of a new gateway from the cluster's DNS, which may keep an answer for 30 seconds. */}}
  {{- $_ := set $flags "join-wait" 45 }}
  {{- $ports = concat $ports (list (dict "name" "grpc" "containerPort" 7400) (dict "name" "bus" "containerPort" 7401)) }}
  {{- if $.Values.ingress.host }}{{ $_ := set $flags "proxies" 1 }}{{ end }}
  {{- with $.Values.tls.secret }}
    {{- $secrets = merge $secrets (dict "tls-cert" (list . "tls.crt") "tls-key" (list . "tls.key")) }}
    {{- $scheme = "HTTPS" }}
  {{- end }}
{{- else }}
  {{- $_ := set $flags "bus" (print "tcp://" $name "-bus:7401") }}
{{- end }}
{{- range $settings := list $.Values.settings $values.settings }}
  {{- range $flag, $value := $settings }}{{ $_ := set $flags $flag $value }}{{ end }}
{{- end }}
{{- $alive := dict "path" "/healthz" "port" "http" "scheme" $scheme }}
{{- $container := dict "ports" $ports
      "startupProbe" (dict "httpGet" $alive "periodSeconds" 1 "timeoutSeconds" 5 "failureThreshold" 120)
      "livenessProbe" (dict "httpGet" $alive "periodSeconds" 10 "timeoutSeconds" 5 "failureThreshold" 6)
      "readinessProbe" (dict "httpGet" (merge (dict "path" "/readyz") $alive) "periodSeconds" 3 "timeoutSeconds" 5) }}
{{- $selector := include "diorama.selector" (list $ $component) | fromYaml }}
{{- $spec := dict "terminationGracePeriodSeconds" (add $delay $.Values.drain.seconds 10)
      "topologySpreadConstraints" (list (dict "maxSkew" 1 "topologyKey" "kubernetes.io/hostname"
        "whenUnsatisfiable" "ScheduleAnyway" "labelSelector" (dict "matchLabels" $selector))) }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "diorama.metadata" (list $ $component) | nindent 2 }}
spec:
  {{- if eq $.Values.autoscaling.mode "none" }}
  replicas: {{ $values.replicas }}
  {{- end }}
  # A gateway needs workers of its own release. So the gateways are replaced in one wave, and the
  # old workers stay until that is over.
  {{- $settling := ternary 5 (add 55 $.Values.drain.delaySeconds $.Values.drain.seconds) (eq $component "gateway") }}
  minReadySeconds: {{ $settling }}
  progressDeadlineSeconds: {{ add $settling 600 }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: {{ ternary "100%" "50%" (eq $component "gateway") }}}
  selector:
    matchLabels: {{- toYaml $selector | nindent 6 }}
  template:
    {{- include "diorama.pod" (dict "root" $ "component" $component "values" $values "redis" true
          "command" (list (print "diorama-" $component)) "flags" $flags "secrets" $secrets
          "container" $container "spec" $spec) | nindent 4 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "diorama.metadata" (list $ $component) | nindent 2 }}
spec:
  maxUnavailable: 25%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- toYaml $selector | nindent 6 }}
{{- end }}
