apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "plaudit.name" . }}
  labels: {{- include "plaudit.labels" . | nindent 4 }}
spec:
  {{- /* With null, an autoscaler decides. */}}
  {{- if not (kindIs "invalid" .Values.replicas) }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "plaudit.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "plaudit.labels" . | nindent 8 }}
        {{- with .Values.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      annotations:
        {{- /* Settings are read once, so a change has to replace the pods. */}}
        checksum/settings: {{ include "plaudit.settings" . | sha256sum }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      {{- /* After the drain, a node needs up to 40 s to finish its requests and flush. */}}
      terminationGracePeriodSeconds: {{ add .Values.drainSeconds 40 }}
      {{- /* They would be variables such as PLAUDIT_PORT, each with a warning. */}}
      enableServiceLinks: false
      automountServiceAccountToken: false
      serviceAccountName: {{ .Values.serviceAccountName | quote }}
      priorityClassName: {{ .Values.priorityClassName | quote }}
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      affinity: {{ toJson .Values.affinity }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "plaudit.selector" . | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: plaudit
          image: {{ include "plaudit.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [serve, --config, /config/plaudit.yaml]
          envFrom:
            - secretRef: { name: {{ include "plaudit.secret" . }} }
          env:
            - { name: PLAUDIT_HTTP_HOST, value: 0.0.0.0 }
            - { name: PLAUDIT_HTTP_PORT, value: "8080" }
            {{- if .Values.clustering.enabled }}
            - { name: PLAUDIT_CLUSTER_HOST, valueFrom: { fieldRef: { fieldPath: status.podIP } } }
            - { name: PLAUDIT_CLUSTER_MEMBERS, value: "{{ include "plaudit.name" . }}-cluster.{{ .Release.Namespace }}.svc:5701" }
            - { name: PLAUDIT_CLUSTER_PORT, value: "5701" }
            - { name: PLAUDIT_CLUSTER_BUS_PORT, value: "5702" }
            {{- end }}
            {{- if .Values.monitoring.serviceMonitor.enabled }}
            - { name: PLAUDIT_AUTH_KEYS_PROMETHEUS_MAY, value: metrics }
            - name: PLAUDIT_AUTH_KEYS_PROMETHEUS_SECRET
              valueFrom:
                secretKeyRef: { name: {{ include "plaudit.secret" . }}, key: {{ .Values.monitoring.serviceMonitor.keyInSecret | quote }} }
            {{- end }}
            {{- with .Values.env }}{{ toYaml . | nindent 12 }}{{ end }}
          ports:
            - { name: http, containerPort: 8080 }
            {{- with include "plaudit.bridgePort" . }}
            - { name: bridge, containerPort: {{ . }} }
            {{- end }}
            {{- if .Values.clustering.enabled }}
            - { name: hazelcast, containerPort: 5701 }
            - { name: bus, containerPort: 5702 }
            {{- end }}
          {{- /* The port opens after the migrations, and after the journals of an older format have drained. */}}
          startupProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /health/ready, port: http }
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 3
          lifecycle:
            preStop:
              exec: { command: [sleep, {{ .Values.drainSeconds | quote }}] }
          resources: {{ toJson .Values.resources }}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - { name: config, mountPath: /config, readOnly: true }
            {{- /* Netty unpacks its native transport here. */}}
            - { name: tmp, mountPath: /tmp }
            {{- range $index, $name := .Values.secretFiles }}
            - { name: secret-{{ $index }}, mountPath: /secrets/{{ $name }}, readOnly: true }
            {{- end }}
      volumes:
        - { name: config, configMap: { name: {{ include "plaudit.name" . }} } }
        - { name: tmp, emptyDir: { sizeLimit: 256Mi } }
        {{- range $index, $name := .Values.secretFiles }}
        - { name: secret-{{ $index }}, secret: { secretName: {{ $name | quote }} } }
        {{- end }}
