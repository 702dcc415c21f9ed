apiVersion: v1
kind: Service
metadata:
  {{- include "diorama.metadata" (list . "gateway") | nindent 2 }}
  {{- with .Values.gateway.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.gateway.service.type }}
  selector: {{- include "diorama.selector" (list . "gateway") | nindent 4 }}
  ports:
    - {name: grpc, port: 7400, targetPort: grpc}
    - {name: http, port: 7480, targetPort: http}
---
# Every ready gateway's address, for gRPC clients that balance by round_robin.
apiVersion: v1
kind: Service
metadata: {{- include "diorama.metadata" (list . "gateways" "gateway") | nindent 2 }}
spec:
  clusterIP: None
  selector: {{- include "diorama.selector" (list . "gateway") | nindent 4 }}
  ports:
    - {name: grpc, port: 7400, targetPort: grpc}
---
# Every gateway's address, for workers. A gateway is not ready until they have joined it.
apiVersion: v1
kind: Service
metadata: {{- include "diorama.metadata" (list . "bus" "gateway") | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "diorama.selector" (list . "gateway") | nindent 4 }}
  ports:
    - {name: tcp-bus, port: 7401, targetPort: bus}
