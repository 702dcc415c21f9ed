{{/* The start of every name. A CronJob's may have 52 characters, and a Job's 63. */}}
{{- define "diorama.name" -}}
{{- $name := ternary .Release.Name (print .Release.Name "-diorama") (contains "diorama" .Release.Name) -}}
{{- if gt (len $name) 40 -}}
{{- $name = print (trunc 33 $name | trimSuffix "-") "-" (sha256sum $name | trunc 6) -}}
{{- end -}}
{{- $name -}}
{{- end }}

{{- define "diorama.secretName" -}}
{{- .Values.existingSecret | default (include "diorama.name" .) -}}
{{- end }}

{{- define "diorama.image" -}}
{{- .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion -}}
{{- end }}

{{/* Each of these takes (list ROOT COMPONENT). */}}
{{- define "diorama.selector" -}}
app.kubernetes.io/name: diorama
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "diorama.labels" -}}
{{- $ := first . -}}
{{ include "diorama.selector" . }}
app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $.Release.Service }}
{{- end }}

{{/* Takes (list ROOT NAME COMPONENT), or just ROOT and a name that is both. */}}
{{- define "diorama.metadata" -}}
{{- $ := first . -}}
name: {{ include "diorama.name" $ }}-{{ index . 1 }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "diorama.labels" (list $ (last .)) | nindent 2 }}
{{- end }}

{{/* Selects the pods of several components. Takes (list ROOT COMPONENTS). */}}
{{- define "diorama.anyOf" -}}
matchLabels:
  app.kubernetes.io/name: diorama
  app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
matchExpressions:
  - {key: app.kubernetes.io/component, operator: In, values: {{ last . | sortAlpha | toJson }}}
{{- end }}
