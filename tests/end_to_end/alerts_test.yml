# For `promtool test rules`. Each alert fires on its fault, and none on a healthy cluster.
rule_files: [../../deploy/monitoring/alerts.yml]
evaluation_interval: 1m
tests:
  - name: a healthy cluster, whose callers make mistakes, raises nothing
    interval: 1m
    input_series:
      - {series: 'diorama_ready{instance="gateway"}', values: 1+0x60}
      - {series: 'diorama_jobs_running{instance="gateway"}', values: 4+0x60}
      - {series: 'diorama_workers{service="Placer"}', values: 2+0x60}
      - {series: 'diorama_backlog{service="Placer"}', values: 900+0x60}
      - {series: 'diorama_workers{service="Renderer"}', values: 0+0x60}
      - {series: 'diorama_backlog{service="Renderer"}', values: 0+0x60}
      - {series: 'diorama_calls_total{service="Gateway",via="http",code="OK"}', values: 0+100x60}
      - {series: 'diorama_calls_total{service="Gateway",via="http",code="NOT_FOUND"}', values: 0+50x60}
      - {series: 'diorama_task_wait_seconds_bucket{service="Placer",lane="batch",le="5"}', values: 0+0x60}
      - {series: 'diorama_task_wait_seconds_bucket{service="Placer",lane="batch",le="+Inf"}', values: 0+9x60}
      - {series: diorama_jobs_unfinished, values: 1000+0x60}
      - {series: 'diorama_jobs_ended_total{state="DONE"}', values: 0+100x60}
      - {series: diorama_jobs_failed, values: 3+0x60}
      - {series: 'diorama_workers_lost_total{service="Placer"}', values: 0+0x50 1+0x9}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 60m, exp_samples: []}

  - name: every fault raises its alert
    interval: 1m
    input_series:
      - {series: 'diorama_ready{instance="gateway"}', values: 0+0x60}
      - {series: 'diorama_ready{instance="placer"}', values: 1+0x60}
      - {series: 'diorama_jobs_running{instance="gateway"}', values: 4+0x60}
      - {series: 'diorama_workers{service="Renderer"}', values: 0+0x60}
      - {series: 'diorama_backlog{service="Renderer"}', values: 4+0x60}
      - {series: 'diorama_calls_total{service="Gateway",via="http",code="OK"}', values: 0+100x60}
      - {series: 'diorama_calls_total{service="Gateway",via="http",code="UNAVAILABLE"}', values: 0+5x60}
      - {series: 'diorama_calls_total{service="Gateway",via="http",code="RESOURCE_EXHAUSTED"}', values: 0+9x60}
      - {series: 'diorama_task_wait_seconds_bucket{service="Placer",lane="on_demand",le="5"}', values: 0+9x60}
      - {series: 'diorama_task_wait_seconds_bucket{service="Placer",lane="on_demand",le="+Inf"}', values: 0+9x60}
      - {series: diorama_jobs_unfinished, values: 1000+0x60}
      - {series: diorama_jobs_failed, values: 0+0x30 2+0x29}
      - {series: 'diorama_workers_lost_total{service="Placer"}', values: 0+1x60}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 60m
        exp_samples:
          - {labels: '{alertname="DioramaNoGateway"}', value: 1}
          - {labels: '{alertname="DioramaNotReady"}', value: 1}
          - {labels: '{alertname="DioramaNoWorkers"}', value: 1}
          - {labels: '{alertname="DioramaServerErrors"}', value: 1}
          - {labels: '{alertname="DioramaRefusingWork"}', value: 1}
          - {labels: '{alertname="DioramaOnDemandWaits"}', value: 1}
          - {labels: '{alertname="DioramaJobsStalled"}', value: 1}
          - {labels: '{alertname="DioramaJobsFailed"}', value: 1}
          - {labels: '{alertname="DioramaWorkersDying"}', value: 1}
