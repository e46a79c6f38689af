apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "plaudit.name" . }}
  labels: {{- include "plaudit.labels" . | nindent 4 }}
data:
  plaudit.yaml: | {{- include "plaudit.settings" . | trim | nindent 4 }}
