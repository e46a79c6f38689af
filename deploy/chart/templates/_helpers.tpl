{{/* Short enough for the longest suffix. */}}
{{- define "plaudit.name" -}}
{{- ternary .Release.Name (printf "%s-plaudit" .Release.Name) (contains "plaudit" .Release.Name) | trunc 53 | trimSuffix "-" -}}
{{- end -}}

{{- define "plaudit.selector" -}}
app.kubernetes.io/name: plaudit
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "plaudit.labels" -}}
{{ include "plaudit.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{- define "plaudit.secret" -}}
{{- required "existingSecret must name a Secret with PLAUDIT_MYSQL_URL, PLAUDIT_REDIS_URL and PLAUDIT_AUTH_API_KEYS" .Values.existingSecret | quote -}}
{{- end -}}

{{/* The settings file. A ConfigMap is no place for a secret, so those are refused. */}}
{{- define "plaudit.settings" -}}
{{- $settings := deepCopy .Values.settings -}}
{{- range $name := list "mysql.url" "redis.sentinelPassword" "auth.apiKeys" "auth.readKeys" "auth.jwtSecret" -}}
  {{- $path := splitList "." $name -}}
  {{- if dig (first $path) (last $path) "" $settings -}}
    {{- fail (printf "settings.%s is a secret: put it in existingSecret as a PLAUDIT_ variable" $name) -}}
  {{- end -}}
{{- end -}}
{{- if contains "@" (toString (dig "redis" "url" "" $settings)) -}}
  {{- fail "settings.redis.url has a password: put it in existingSecret as PLAUDIT_REDIS_URL" -}}
{{- end -}}
{{- range $name, $key := dig "auth" "keys" dict $settings -}}
  {{- if hasKey $key "secret" -}}
    {{- fail (printf "settings.auth.keys.%s.secret is a secret: put it in existingSecret as a PLAUDIT_ variable" $name) -}}
  {{- end -}}
{{- end -}}
{{- if .Values.monitoring.serviceMonitor.enabled -}}
  {{- if eq .Values.monitoring.serviceMonitor.keyInSecret "PLAUDIT_AUTH_KEYS_PROMETHEUS_SECRET" -}}
    {{- $settings = merge $settings (dict "auth" (dict "keys" (dict "prometheus" (dict "may" (list "metrics"))))) -}}
  {{- end -}}
{{- end -}}
{{/* JSON, since Helm's YAML would write 1000000 as 1e+06. */}}
{{- toPrettyJson $settings -}}
{{- end -}}
