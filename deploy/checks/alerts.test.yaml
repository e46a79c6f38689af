# For promtool: each alert fires on one set of series, and stays quiet on one that is much like it.
rule_files: [../chart/files/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="plaudit"}', values: 0x10 }
    alert_rule_test:
      - alertname: PlauditDown
        eval_time: 10m
        exp_alerts: &down
          - exp_labels: { job: plaudit, severity: critical }
            exp_annotations:
              summary: No node of Plaudit answers Prometheus.
              description: Look at the pods and their logs. A wrong metrics key looks the same.
  - interval: 1m
    input_series:
      - { series: 'up{job="plaudit-redis"}', values: 1x10 }
    alert_rule_test: [{ alertname: PlauditDown, eval_time: 10m, exp_alerts: *down }]
  - interval: 1m
    input_series:
      - { series: 'up{job="plaudit"}', values: 1x10 }
    alert_rule_test: [{ alertname: PlauditDown, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_redis_up{job="plaudit"}', values: 0x10 }
    alert_rule_test:
      - alertname: PlauditRedisDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: critical }
            exp_annotations:
              summary: A node cannot reach Redis.
              description: Its likes and counts get 503. /v1/status has the cause.
  - interval: 1m
    input_series:
      - { series: 'plaudit_redis_up{job="plaudit"}', values: 1 1 1 1 1 1 1 1 1 1 0 }
    alert_rule_test: [{ alertname: PlauditRedisDown, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_mysql_up{job="plaudit"}', values: 0x10 }
    alert_rule_test:
      - alertname: PlauditMySqlDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: critical }
            exp_annotations:
              summary: A node cannot write to MySQL.
              description: Changes wait in Redis, and cold resources get 503. /v1/status has the cause.
  - interval: 1m
    input_series:
      - { series: 'plaudit_mysql_up{job="plaudit"}', values: 1x10 }
    alert_rule_test: [{ alertname: PlauditMySqlDown, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_backlog_age_seconds{job="plaudit"}', values: 9x10 }
    alert_rule_test:
      - alertname: PlauditFlushBehind
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: warning }
            exp_annotations:
              summary: Changes wait over 5 s for MySQL.
              description: This much would go with Redis. Look for a lock, or give MySQL more capacity.
  - interval: 1m
    input_series:
      - { series: 'plaudit_backlog_age_seconds{job="plaudit"}', values: 1x10 }
    alert_rule_test: [{ alertname: PlauditFlushBehind, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_backlog_changes{job="plaudit"}', values: 600x10 }
      - { series: 'plaudit_backlog_limit_changes{job="plaudit"}', values: 1000x10 }
    alert_rule_test:
      - alertname: PlauditBacklogNearLimit
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: critical }
            exp_annotations:
              summary: The backlog is over half of flush.maxBacklog.
              description: At the limit, writes get 503.
  - interval: 1m
    input_series:
      - { series: 'plaudit_backlog_changes{job="plaudit"}', values: 400x10 }
      - { series: 'plaudit_backlog_limit_changes{job="plaudit"}', values: 1000x10 }
    alert_rule_test: [{ alertname: PlauditBacklogNearLimit, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_partitions_closed{job="plaudit"}', values: 2x10 }
    alert_rule_test:
      - alertname: PlauditPartitionsClosed
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: critical }
            exp_annotations:
              summary: Some partitions take no requests.
              description: "They are recovering, or MySQL is behind Redis: see Restoring MySQL in docs/operations.md."
  - interval: 1m
    input_series:
      - { series: 'plaudit_partitions_closed{job="plaudit"}', values: 0x9 16 }
    alert_rule_test: [{ alertname: PlauditPartitionsClosed, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_data_losses_total{job="plaudit"}', values: 0x8 16 16 }
    alert_rule_test:
      - alertname: PlauditRedisLostData
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: warning }
            exp_annotations:
              summary: Redis came back without some of its data.
              description: The service has healed. Changes that were neither flushed nor durable may be gone.
  - interval: 1m
    input_series:
      - { series: 'plaudit_data_losses_total{job="plaudit"}', values: 16x10 }
    alert_rule_test: [{ alertname: PlauditRedisLostData, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_failures_total{job="plaudit",component="flush",kind="refusing"}', values: 0+5x10 }
    alert_rule_test:
      - alertname: PlauditFailing
        eval_time: 10m
        exp_alerts: &failing
          - exp_labels: { job: plaudit, severity: warning, component: flush, kind: refusing }
            exp_annotations:
              summary: A store refuses Plaudit, or it has met a bug.
              description: The log and /v1/status have the server's own words.
  - interval: 1m
    input_series:
      - { series: 'plaudit_failures_total{job="plaudit",component="flush",kind="refusing"}', values: _x7 1x20 }
    alert_rule_test:
      - { alertname: PlauditFailing, eval_time: 10m, exp_alerts: *failing }
      - { alertname: PlauditFailing, eval_time: 20m }
  - interval: 1m
    input_series:
      - { series: 'plaudit_failures_total{job="plaudit",component="flush",kind="busy"}', values: 0+5x10 }
    alert_rule_test: [{ alertname: PlauditFailing, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_requests_seconds_count{job="plaudit",action="like",status="503"}', values: 0+5x10 }
      - { series: 'plaudit_requests_seconds_count{job="plaudit",action="like",status="200"}', values: 0+95x10 }
    alert_rule_test:
      - alertname: PlauditErrors
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: critical }
            exp_annotations:
              summary: Over 1% of requests get a 5xx.
              description: Look at /v1/status, and at the access lines in the log.
  - interval: 1m
    input_series:
      - { series: 'plaudit_requests_seconds_count{job="plaudit",action="like",status="503"}', values: 0+1x10 }
      - { series: 'plaudit_requests_seconds_count{job="plaudit",action="like",status="200"}', values: 0+999x10 }
    alert_rule_test: [{ alertname: PlauditErrors, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_requests_seconds_bucket{job="plaudit",action="feed",le="0.5"}', values: 0+90x10 }
      - { series: 'plaudit_requests_seconds_bucket{job="plaudit",action="feed",le="1.0"}', values: 0+100x10 }
      - { series: 'plaudit_requests_seconds_bucket{job="plaudit",action="feed",le="+Inf"}', values: 0+100x10 }
    alert_rule_test:
      - alertname: PlauditSlow
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: warning }
            exp_annotations:
              summary: The p99 of likes and counts is over 500 ms.
              description: The dashboard shows whether Redis, MySQL or the event loop is slow.
  - interval: 1m
    input_series:
      - { series: 'plaudit_requests_seconds_bucket{job="plaudit",action="feed",le="0.5"}', values: 0+100x10 }
      - { series: 'plaudit_requests_seconds_bucket{job="plaudit",action="feed",le="1.0"}', values: 0+100x10 }
      - { series: 'plaudit_requests_seconds_bucket{job="plaudit",action="feed",le="+Inf"}', values: 0+100x10 }
    alert_rule_test: [{ alertname: PlauditSlow, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_event_loop_delay_seconds_bucket{job="plaudit",le="0.25"}', values: 0+90x10 }
      - { series: 'plaudit_event_loop_delay_seconds_bucket{job="plaudit",le="1.0"}', values: 0+100x10 }
      - { series: 'plaudit_event_loop_delay_seconds_bucket{job="plaudit",le="+Inf"}', values: 0+100x10 }
    alert_rule_test:
      - alertname: PlauditEventLoopDelayed
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: warning }
            exp_annotations:
              summary: Work waits over 250 ms for an event loop.
              description: Give the nodes more CPU, or add nodes.
  - interval: 1m
    input_series:
      - { series: 'plaudit_event_loop_delay_seconds_bucket{job="plaudit",le="0.25"}', values: 0+100x10 }
      - { series: 'plaudit_event_loop_delay_seconds_bucket{job="plaudit",le="1.0"}', values: 0+100x10 }
      - { series: 'plaudit_event_loop_delay_seconds_bucket{job="plaudit",le="+Inf"}', values: 0+100x10 }
    alert_rule_test: [{ alertname: PlauditEventLoopDelayed, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_mysql_pool_waiting{job="plaudit",pool="lists"}', values: 4x10 }
    alert_rule_test:
      - alertname: PlauditPoolExhausted
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: warning, pool: lists }
            exp_annotations:
              summary: Callers keep waiting for a connection to MySQL.
              description: Look for slow statements or a lock.
  - interval: 1m
    input_series:
      - { series: 'plaudit_mysql_pool_waiting{job="plaudit",pool="lists"}', values: 0 4 0 4 0 4 0 4 0 4 4 }
    alert_rule_test: [{ alertname: PlauditPoolExhausted, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_mirror_lag_seconds{job="plaudit",type="article"}', values: 0+60x10 }
    alert_rule_test:
      - alertname: PlauditMirrorBehind
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: warning, type: article }
            exp_annotations:
              summary: A mirrored count column is over a minute behind.
              description: Look for a lock on its table, or a missing privilege. A full comparison also counts as lag.
  - interval: 1m
    input_series:
      - { series: 'plaudit_mirror_lag_seconds{job="plaudit",type="article"}', values: 1x10 }
    alert_rule_test: [{ alertname: PlauditMirrorBehind, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'jvm_gc_overhead{job="plaudit"}', values: 0.3x10 }
      - { series: 'plaudit_redis_up{job="plaudit"}', values: 1x10 }
    alert_rule_test:
      - alertname: PlauditCollectingGarbage
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: warning }
            exp_annotations:
              summary: A node spends over 20% of its time on garbage collection.
              description: Give it a larger heap.
  - interval: 1m
    input_series:
      - { series: 'jvm_gc_overhead{job="plaudit"}', values: 0.3x10 }
    alert_rule_test: [{ alertname: PlauditCollectingGarbage, eval_time: 10m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_webhook_lag_seconds{job="plaudit",webhook="notify"}', values: 0+60x20 }
    alert_rule_test:
      - alertname: PlauditWebhookBehind
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: warning, webhook: notify }
            exp_annotations:
              summary: Changes have waited over five minutes for a webhook.
              description: Its receiver fails or is too slow. /v1/status has its last error.
  - interval: 1m
    input_series:
      - { series: 'plaudit_webhook_lag_seconds{job="plaudit",webhook="notify"}', values: 2x20 }
    alert_rule_test: [{ alertname: PlauditWebhookBehind, eval_time: 15m }]

  - interval: 1m
    input_series:
      - { series: 'plaudit_webhook_skips_total{job="plaudit",webhook="notify"}', values: 0x5 1x15 }
    alert_rule_test:
      - alertname: PlauditWebhookSkipped
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: plaudit, severity: warning, webhook: notify }
            exp_annotations:
              summary: A webhook has missed changes, which log.retention deleted before their delivery.
              description: Mend its receiver, and bring the application up to date from an export.
  - interval: 1m
    input_series:
      - { series: 'plaudit_webhook_skips_total{job="plaudit",webhook="notify"}', values: 1x20 }
    alert_rule_test: [{ alertname: PlauditWebhookSkipped, eval_time: 15m }]
