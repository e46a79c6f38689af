# See docs/kubernetes.md.

image:
  # Required: where you pushed the image that the Dockerfile builds.
  repository: ""
  # The chart's appVersion by default.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

replicas: 2

# Required: a Secret of your own whose keys are variables. It needs PLAUDIT_MYSQL_URL, PLAUDIT_REDIS_URL, and
# PLAUDIT_AUTH_API_KEYS or other credentials. The chart makes no Secret.
existingSecret: ""

# Anything from conf/plaudit.yaml but secrets, http.host, http.port and cluster. It goes into a ConfigMap.
settings:
  logging:
    format: json

# More variables, as a container takes them: OTEL_EXPORTER_OTLP_ENDPOINT, or a secretKeyRef to another Secret.
env: []

# Secrets to mount as files, each under /secrets/NAME, for caFile, certFile, keyFile and jwtKeys.
secretFiles: []

# One event bus for all pods. Only bus consumers need it: pods that share the stores are exact without.
clustering:
  enabled: false
  # Its two ports have no authentication, so a NetworkPolicy keeps them to these pods and to the peers listed here.
  networkPolicy: true
  peers: []

service:
  type: ClusterIP
  port: 8080
  annotations: {}

# The heap is 60% of the memory limit.
resources:
  requests: { cpu: "1", memory: 1Gi }
  limits: { memory: 1Gi }

# How long a stopping pod goes on serving, so that load balancers have dropped it before it closes its port.
drainSeconds: 5

podDisruptionBudget:
  enabled: true
  maxUnavailable: 1

monitoring:
  # Labels by which your Prometheus Operator selects the two objects below.
  labels: {}
  serviceMonitor:
    enabled: false
    interval: 15s
    # The entry of existingSecret with a key that may read metrics. With this name, the chart declares that key.
    keyInSecret: PLAUDIT_AUTH_KEYS_PROMETHEUS_SECRET
  rules:
    enabled: false
  # A ConfigMap for Grafana's sidecar.
  dashboard:
    enabled: false
    labels: { grafana_dashboard: "1" }

podAnnotations: {}
podLabels: {}
serviceAccountName: ""
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
