{{- $monitoring := .Values.monitoring }}
{{- if $monitoring.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "plaudit.name" . }}
  labels:
    {{- include "plaudit.labels" . | nindent 4 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  {{- /* Names the job plaudit, as the alerts expect. */}}
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      {{- include "plaudit.selector" . | nindent 6 }}
      app.kubernetes.io/component: http
  endpoints:
    - port: http
      interval: {{ $monitoring.serviceMonitor.interval }}
      authorization:
        credentials: { name: {{ include "plaudit.secret" . }}, key: {{ $monitoring.serviceMonitor.keyInSecret | quote }} }
{{- end }}
{{- if $monitoring.rules.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "plaudit.name" . }}
  labels:
    {{- include "plaudit.labels" . | nindent 4 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec: {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "plaudit.name" . }}-dashboard
  labels:
    {{- include "plaudit.labels" . | nindent 4 }}
    {{- with $monitoring.dashboard.labels }}{{ toYaml . | nindent 4 }}{{ end }}
data:
  plaudit.json: | {{- .Files.Get "files/dashboard.json" | nindent 4 }}
{{- end }}
