apiVersion: v1
kind: Service
metadata:
  name: {{ include "plaudit.name" . }}
  labels:
    {{- include "plaudit.labels" . | nindent 4 }}
    app.kubernetes.io/component: http
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "plaudit.selector" . | nindent 4 }}
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
    {{- with include "plaudit.bridgePort" . }}
    - { name: bridge, port: {{ . }}, targetPort: bridge }
    {{- end }}
