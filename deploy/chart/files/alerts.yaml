# Alerts for Plaudit. The scrape job must be named plaudit. deploy/checks/alerts.test.yaml tests them.
groups:
  - name: plaudit
    rules:
      - alert: PlauditDown
        expr: (max by (job, namespace) (up{job="plaudit"}) or 0 * absent(up{job="plaudit"})) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: No node of Plaudit answers Prometheus.
          description: Look at the pods and their logs. A wrong metrics key looks the same.
      - alert: PlauditRedisDown
        expr: min by (job, namespace) (plaudit_redis_up) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: A node cannot reach Redis.
          description: Its likes and counts get 503. /v1/status has the cause.
      - alert: PlauditMySqlDown
        expr: min by (job, namespace) (plaudit_mysql_up) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: A node cannot write to MySQL.
          description: Changes wait in Redis, and cold resources get 503. /v1/status has the cause.
      - alert: PlauditFlushBehind
        expr: max by (job, namespace) (plaudit_backlog_age_seconds) > 5
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: Changes wait over 5 s for MySQL.
          description: This much would go with Redis. Look for a lock, or give MySQL more capacity.
      - alert: PlauditBacklogNearLimit
        expr: max by (job, namespace) (plaudit_backlog_changes / plaudit_backlog_limit_changes) > 0.5
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: The backlog is over half of flush.maxBacklog.
          description: At the limit, writes get 503.
      - alert: PlauditPartitionsClosed
        expr: max by (job, namespace) (plaudit_partitions_closed) > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: Some partitions take no requests.
          description: "They are recovering, or MySQL is behind Redis: see Restoring MySQL in docs/operations.md."
      - alert: PlauditRedisLostData
        expr: sum by (job, namespace) (increase(plaudit_data_losses_total[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: Redis came back without some of its data.
          description: The service has healed. Changes that were neither flushed nor durable may be gone.
      - alert: PlauditFailing
        # A series begins with its first failure, which increase() cannot see.
        expr: >-
          sum by (job, namespace, component, kind) (
          (plaudit_failures_total{kind=~"refusing|bug"} unless plaudit_failures_total offset 5m)
          or increase(plaudit_failures_total{kind=~"refusing|bug"}[5m])) > 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: A store refuses Plaudit, or it has met a bug.
          description: The log and /v1/status have the server's own words.
      - alert: PlauditErrors
        expr: >-
          sum by (job, namespace) (rate(plaudit_requests_seconds_count{status=~"5..", action!="health"}[5m]))
          / sum by (job, namespace) (rate(plaudit_requests_seconds_count{action!="health"}[5m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Over 1% of requests get a 5xx.
          description: Look at /v1/status, and at the access lines in the log.
      - alert: PlauditSlow
        expr: >-
          histogram_quantile(0.99,
          sum by (job, namespace, le) (rate(plaudit_requests_seconds_bucket{action=~"like|unlike|feed|summary"}[5m]))) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The p99 of likes and counts is over 500 ms.
          description: The dashboard shows whether Redis, MySQL or the event loop is slow.
      - alert: PlauditEventLoopDelayed
        expr: histogram_quantile(0.99, sum by (job, namespace, le) (rate(plaudit_event_loop_delay_seconds_bucket[5m]))) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Work waits over 250 ms for an event loop.
          description: Give the nodes more CPU, or add nodes.
      - alert: PlauditPoolExhausted
        expr: max by (job, namespace, pool) (plaudit_mysql_pool_waiting) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Callers keep waiting for a connection to MySQL.
          description: Look for slow statements or a lock.
      - alert: PlauditMirrorBehind
        expr: min by (job, namespace, type) (plaudit_mirror_lag_seconds) > 60
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A mirrored count column is over a minute behind.
          description: Look for a lock on its table, or a missing privilege. A full comparison also counts as lag.
      - alert: PlauditWebhookBehind
        expr: min by (job, namespace, webhook) (plaudit_webhook_lag_seconds) > 300
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Changes have waited over five minutes for a webhook.
          description: Its receiver fails or is too slow. /v1/status has its last error.
      - alert: PlauditWebhookSkipped
        expr: sum by (job, namespace, webhook) (increase(plaudit_webhook_skips_total[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: A webhook has missed changes, which log.retention deleted before their delivery.
          description: Mend its receiver, and bring the application up to date from an export.
      - alert: PlauditCollectingGarbage
        expr: max by (job, namespace) (jvm_gc_overhead and on (job, instance) plaudit_redis_up) > 0.2
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A node spends over 20% of its time on garbage collection.
          description: Give it a larger heap.
