{{- if .Values.clustering.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "plaudit.name" . }}-cluster
  labels: {{- include "plaudit.labels" . | nindent 4 }}
spec:
  clusterIP: None
  {{- /* A pod joins the others before it is ready. */}}
  publishNotReadyAddresses: true
  selector: {{- include "plaudit.selector" . | nindent 4 }}
  ports:
    - { name: hazelcast, port: 5701 }
    - { name: bus, port: 5702 }
{{- if .Values.clustering.networkPolicy }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "plaudit.name" . }}
  labels: {{- include "plaudit.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "plaudit.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: http }, { port: bridge }]
      from: {{ toJson .Values.clustering.clients }}
    - ports: [{ port: hazelcast }, { port: bus }]
      from:
        - podSelector:
            matchLabels: {{- include "plaudit.selector" . | nindent 14 }}
        {{- with .Values.clustering.peers }}{{ toYaml . | nindent 8 }}{{ end }}
{{- end }}
{{- end }}
