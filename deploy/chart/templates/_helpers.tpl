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

{{- define "plaudit.image" -}}
{{- if not (kindIs "string" .Values.image.tag) }}{{ fail "image.tag needs quotes, or --set-string" }}{{ end -}}
{{- required "image.repository must name the image that you built from the Dockerfile" .Values.image.repository -}}
:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end -}}

{{/* The TCP bridge's port, or nothing. */}}
{{- define "plaudit.bridgePort" -}}
{{- (.Values.settings.bridges | default dict).tcpPort | default "" -}}
{{- end -}}

{{/* The settings file. A ConfigMap is no place for a secret, so those are refused. */}}
{{- define "plaudit.settings" -}}
{{- $settings := dict -}}
{{- range $name, $section := .Values.settings -}}
  {{- if not (kindIs "invalid" $section) }}{{ $settings = set $settings $name $section }}{{ end -}}
{{- end -}}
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
  {{- if hasKey ($key | default dict) "secret" -}}
    {{- fail (printf "settings.auth.keys.%s.secret is a secret: put it in existingSecret as a PLAUDIT_ variable" $name) -}}
  {{- end -}}
{{- end -}}
{{- range $name, $webhook := $settings.webhooks -}}
  {{- range $secret := list "secret" "previousSecret" -}}
    {{- if hasKey ($webhook | default dict) $secret -}}
      {{- fail (printf "settings.webhooks.%s.%s is a secret: put it in existingSecret as a PLAUDIT_ variable" $name $secret) -}}
    {{- end -}}
  {{- end -}}
  {{- if regexMatch "[?]|//[^/]*@" (toString ($webhook | default dict).url) -}}
    {{- fail (printf "settings.webhooks.%s.url has a password or a query: put it in existingSecret as a PLAUDIT_ variable" $name) -}}
  {{- end -}}
{{- end -}}
{{- range $name, $type := $settings.types -}}
  {{- range ($type | default dict).reactions -}}
    {{- if not (kindIs "string" .) -}}
      {{- fail (printf "settings.types.%s.reactions needs quotes: Helm reads +1 as 1, and yes as true" $name) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{/* JSON, since Helm's YAML would write 1000000 as 1e+06. */}}
{{- toPrettyJson $settings -}}
{{- end -}}
