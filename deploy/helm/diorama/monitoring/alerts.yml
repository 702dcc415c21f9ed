# Prometheus alert rules for one Diorama cluster. Each description says what to do.
groups:
  - name: diorama
    rules:
      - alert: DioramaNoGateway
        # Only a gateway exports diorama_jobs_running.
        expr: absent(diorama_ready == 1 and diorama_jobs_running)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No gateway is ready.
          description: No request is being served. /readyz on a gateway says why.

      - alert: DioramaNotReady
        expr: diorama_ready == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has not been ready for five minutes."
          description: Its /readyz says why. Mostly it cannot reach Redis, the bucket or a gateway.

      - alert: DioramaNoWorkers
        expr: max by (service) (diorama_workers) == 0 and sum by (service) (diorama_backlog) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Work waits for {{ $labels.service }}, which has no worker."
          description: Jobs wait, and requests on demand fail. Check its replicas, --bus and the bus key.

      - alert: DioramaServerErrors
        expr: >
          sum by (service) (rate(diorama_calls_total{code=~"INTERNAL|UNKNOWN|DATA_LOSS|UNAVAILABLE"}[5m]))
          / sum by (service) (rate(diorama_calls_total[5m])) > 0.02
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Over 2% of the calls of {{ $labels.service }} fail through no fault of the caller."
          description: The log has a line at level error for each, with its request id.

      - alert: DioramaRefusingWork
        expr: >
          sum(rate(diorama_calls_total{code="RESOURCE_EXHAUSTED"}[5m]))
          / sum(rate(diorama_calls_total{via!="queue"}[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of calls are refused for want of room.
          description: A queue, a rate limit, Redis or the blobs' share is full. The log says which.

      - alert: DioramaOnDemandWaits
        expr: >
          histogram_quantile(0.99,
            sum by (service, le) (rate(diorama_task_wait_seconds_bucket{lane="on_demand"}[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "On-demand tasks wait over half a second for a {{ $labels.service }} worker."
          description: Add workers of that kind.

      - alert: DioramaJobsStalled
        expr: max(diorama_jobs_unfinished) > 0 unless sum(rate(diorama_jobs_ended_total[15m])) > 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: Jobs wait, and none has ended for a quarter of an hour.
          description: "`diorama status` shows which queue holds them."

      - alert: DioramaJobsFailed
        expr: max(diorama_jobs_failed) - max(min_over_time(diorama_jobs_failed[1h])) > 0
        for: 5m
        labels: {severity: info}
        annotations:
          summary: Jobs have failed in the last hour.
          description: "`diorama status` gives the reasons, and `--retry all` runs them again."

      - alert: DioramaWorkersDying
        # Every gateway counts the same death.
        expr: max by (service) (increase(diorama_workers_lost_total[15m])) > 3
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.service }} workers keep dying or falling silent."
          description: Look for a memory limit that is too low, or a job that kills them.
