{{- define "diorama.restricted" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* A dict as a JSON list of arguments. toJson keeps a million from becoming 1e+06. */}}
{{- define "diorama.flags" -}}
{{- $arguments := list -}}
{{- range $name, $value := . -}}
{{- $arguments = append $arguments (print "--" $name "=" (ternary $value (toJson $value) (kindIs "string" $value))) -}}
{{- end -}}
{{- toJson $arguments -}}
{{- end }}

{{/*
Every pod's template. It takes a dict:
  root, component, values   `values` has the component's `resources` and `pod`
  command, flags            the first words, and a dict of flags
  secrets                   by name, each a [Secret, key]. NAME is a file, and the flag --NAME-file
  container, spec, mounts, volumes    what to add to each of those
  prepare                   the arguments of a container that runs first
  redis                     whether it uses Redis
*/}}
{{- define "diorama.pod" -}}
{{- $ := .root -}}
{{- $pod := mergeOverwrite (deepCopy $.Values.pod) (deepCopy .values.pod) -}}
{{- $tunnel := and .redis (include "diorama.hasTunnel" $) -}}
{{- $flags := deepCopy (.flags | default dict) -}}
{{- if not .image -}}
{{- range $name, $_ := .secrets }}{{ $_ := set $flags (print $name "-file") (print "/run/secrets/diorama/" $name) }}{{ end -}}
{{- end -}}
{{- $account := ternary dict $.Values.serviceAccount (eq .component "redis") -}}
{{- with $account.stsUrl -}}
{{- $_ := set $pod "env" (prepend ($pod.env | default list) (dict "name" "AWS_ENDPOINT_URL_STS" "value" .)) -}}
{{- end -}}
{{- $mounts := concat (.mounts | default list) ($pod.volumeMounts | default list) (list
      (dict "name" "home" "mountPath" "/var/lib/diorama") (dict "name" "tmp" "mountPath" "/tmp")) -}}
{{- $annotations := deepCopy ($pod.annotations | default dict) -}}
{{- if $tunnel }}{{ $_ := set $annotations "checksum/tunnel" (include "diorama.tunnelConfig" $ | sha256sum) }}{{ end -}}
metadata:
  labels:
    {{- include "diorama.selector" (list $ .component) | nindent 4 }}
    {{- with $pod.labels }}{{ toYaml . | nindent 4 }}{{ end }}
  {{- with $annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with $account.name }}
  serviceAccountName: {{ quote . }}
  {{- end }}
  automountServiceAccountToken: false
  # They would be variables that start with DIORAMA_, as flags do.
  enableServiceLinks: false
  securityContext:
    {{- $user := dict "runAsUser" 10001 "runAsGroup" 10001 "fsGroup" 10001 }}
    {{- $always := dict "runAsNonRoot" true "fsGroupChangePolicy" "OnRootMismatch" "seccompProfile" (dict "type" "RuntimeDefault") }}
    {{- mergeOverwrite $always (deepCopy ($pod.securityContext | default $user)) | toYaml | nindent 4 }}
  {{- with $.Values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- $placement := pick $pod "nodeSelector" "tolerations" "affinity" "priorityClassName" "topologySpreadConstraints" }}
  {{- with mergeOverwrite (.spec | default dict) $placement }}{{ toYaml . | nindent 2 }}{{ end }}
  {{- if or $tunnel .prepare }}
  initContainers:
    {{- with .prepare }}
    - name: prepare
      image: {{ include "diorama.image" $ | quote }}
      imagePullPolicy: {{ $.Values.image.pullPolicy }}
      args: {{ toJson .args }}
      resources: {{ toJson .resources }}
      {{- with $pod.env }}
      env: {{ toJson . }}
      {{- end }}
      {{- include "diorama.restricted" $ | nindent 6 }}
      volumeMounts: {{- toYaml $mounts | nindent 8 }}
    {{- end }}
    {{- if $tunnel }}
    - name: tunnel
      restartPolicy: Always
      image: {{ include "diorama.image" $ | quote }}
      imagePullPolicy: {{ $.Values.image.pullPolicy }}
      args: [stunnel, /run/tunnel/stunnel.conf]
      resources: {{ toJson $.Values.redis.external.tls.resources }}
      # It listens on loopback, where the kubelet cannot ask.
      startupProbe:
        exec: {command: [bash, -c, ": < /dev/tcp/127.0.0.1/6379"]}
        periodSeconds: 1
        failureThreshold: 30
      {{- include "diorama.restricted" $ | nindent 6 }}
      volumeMounts:
        - {name: tunnel, mountPath: /run/tunnel, readOnly: true}
    {{- end }}
  {{- end }}
  containers:
    - name: {{ .component }}
      image: {{ .image | default (include "diorama.image" $) | quote }}
      imagePullPolicy: {{ $.Values.image.pullPolicy }}
      args: {{- concat .command (include "diorama.flags" $flags | fromJsonArray) | toYaml | nindent 8 }}
      {{- with $pod.env }}
      env: {{- toYaml . | nindent 8 }}
      {{- end }}
      resources: {{ toJson .values.resources }}
      terminationMessagePolicy: FallbackToLogsOnError
      {{- with .container }}{{ toYaml . | nindent 6 }}{{ end }}
      {{- include "diorama.restricted" $ | nindent 6 }}
      volumeMounts:
        {{- toYaml $mounts | nindent 8 }}
        {{- if .secrets }}
        - {name: secrets, mountPath: /run/secrets/diorama, readOnly: true}
        {{- end }}
  volumes:
    - {name: home, emptyDir: {}}
    - {name: tmp, emptyDir: {}}
    {{- with .secrets }}
    - name: secrets
      projected:
        defaultMode: 288  # r--r-----
        sources:
          {{- range $name, $from := . }}
          - secret: {name: {{ first $from | quote }}, items: [{key: {{ last $from | quote }}, path: {{ $name }}}]}
          {{- end }}
    {{- end }}
    {{- if $tunnel }}
    - name: tunnel
      projected:
        defaultMode: 288
        sources:
          - configMap: {name: {{ include "diorama.name" $ }}-tunnel}
          {{- with $.Values.redis.external.tls.caSecret }}
          - secret: {name: {{ quote . }}, items: [{key: ca.crt, path: ca.crt}]}
          {{- end }}
          {{- with $.Values.redis.external.tls.clientSecret }}
          - secret: {name: {{ quote . }}, items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]}
          {{- end }}
    {{- end }}
    {{- with concat (.volumes | default list) ($pod.volumes | default list) }}{{ toYaml . | nindent 4 }}{{ end }}
{{- end }}

{{/* A Job's spec around such a pod. */}}
{{- define "diorama.job" -}}
# With its pauses, this waits half an hour for the gateway or Redis. A catalog resumes.
backoffLimit: 10
podFailurePolicy:
  rules:
    # Bad input, or rows with no answer: another try would end the same.
    - action: FailJob
      onExitCodes: {containerName: {{ .component }}, operator: In, values: [1, 2]}
    - action: Ignore
      onPodConditions: [{type: DisruptionTarget, status: "True"}]
template:
  {{- include "diorama.pod" (set . "spec" (dict "restartPolicy" "Never")) | nindent 2 }}
{{- end }}
