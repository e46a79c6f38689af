# See docs/kubernetes.md.

image:
  # Required: where you pushed the image that the Dockerfile builds.
  repository: ""
  # The chart's appVersion by default.
  tag: ""
  pullPolicy: IfNotPresent
  # Such as [{ name: registry }].
  pullSecrets: []

# null leaves it to an autoscaler.
replicas: 2

# Required: a Secret of your own whose keys are variables. It needs PLAUDIT_MYSQL_URL, PLAUDIT_REDIS_URL, and
# PLAUDIT_AUTH_API_KEYS or other credentials. The chart makes no Secret.
existingSecret: ""

# Anything from conf/plaudit.yaml but secrets, http.host, http.port and cluster. It goes into a ConfigMap.
# Helm drops a name that has no value, so write a type with no settings as {}.
settings:
  # Half the CPU request suits both. Left out, they follow the host's cores, and so do the connections to MySQL.
  eventLoops: 1
  flush:
    lanes: 1
  logging:
    format: json
  # Put each one's secret in existingSecret, as PLAUDIT_WEBHOOKS_NOTIFY_SECRET. So too a URL that has a password or a query.
  # webhooks:
  #   notify: { url: "https://app.example.com/hooks/likes", types: [post], ops: [like] }

# More variables, as a container takes them: OTEL_EXPORTER_OTLP_ENDPOINT, or a secretKeyRef to another Secret.
env: []

# Secrets to mount as files, each under /secrets/NAME, for caFile, certFile, keyFile and jwtKeys.
secretFiles: []

# One event bus for all pods. Only bus consumers need it: pods that share the stores are exact without.
clustering:
  enabled: false
  # Its two ports have no authentication, so a NetworkPolicy guards them. It also closes every port that it does not name,
  # such as a sidecar's. Turn it off if you have policies of your own.
  networkPolicy: true
  # Who may join the bus besides these pods, as a NetworkPolicy's "from": [{ podSelector: { matchLabels: { app: forum } } }].
  peers: []
  # Who may reach HTTP and the TCP bridge, in the same form. Empty admits everyone.
  clients: []

service:
  type: ClusterIP
  port: 8080
  annotations: {}

# The heap is 60% of the memory limit, or of the host's memory if there is none.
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
    # The entry of existingSecret with 16 or more random characters. The chart makes it a key that may only read metrics.
    keyInSecret: METRICS_KEY
  # These two cover every release that Prometheus scrapes, so enable them in one.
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
