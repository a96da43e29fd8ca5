# The chart puts the release's namespace in place of the word in capitals.
groups:
  - name: safelight
    rules:
      - alert: SafelightOperatorMissing
        expr: absent(safelight_operator_leader{namespace="NAMESPACE"} == 1)
        for: 5m
        labels: { severity: critical, namespace: NAMESPACE }
        annotations:
          summary: No operator leads, so no pool wakes or shrinks.
      - alert: SafelightPipelineStalled
        expr: max by (namespace, pipeline) (safelight_pipeline_condition{namespace="NAMESPACE", condition="Stalled"}) == 1
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: A pool of {{ $labels.pipeline }} cannot run. "kubectl describe mp" says which, and why.
      - alert: SafelightQueueUnreachable
        expr: max by (namespace, pipeline) (safelight_pipeline_condition{namespace="NAMESPACE", condition="QueueReachable"}) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The operator cannot read the queues of {{ $labels.pipeline }}.
      - alert: SafelightServiceUnreachable
        expr: max by (namespace, pipeline) (safelight_pipeline_condition{namespace="NAMESPACE", condition="ServicesReachable"}) == 0
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: Workers of {{ $labels.pipeline }} cannot reach a service, so jobs wait. "kubectl describe mp" says which.
      - alert: SafelightWaitingForNodes
        expr: max by (namespace, pipeline) (safelight_pipeline_condition{namespace="NAMESPACE", condition="Scheduled"}) == 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Pods of {{ $labels.pipeline }} have found no node for half an hour.
      - alert: SafelightPoolAtMaximum
        expr: max by (namespace, pipeline) (safelight_pipeline_condition{namespace="NAMESPACE", condition="ScalingLimited"}) == 1
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: A pool of {{ $labels.pipeline }} needs more than its maxReplicas.
      - alert: SafelightJobsWaiting
        expr: max by (namespace, queue) (safelight_queue_oldest_wait_seconds{namespace="NAMESPACE"}) > 1800
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Jobs have waited in {{ $labels.queue }} for over half an hour.
      - alert: SafelightJobsFailing
        expr: |
          sum by (namespace, name) (rate(safelight_job_seconds_count{namespace="NAMESPACE", outcome!="done"}[10m]))
            / sum by (namespace, name) (rate(safelight_job_seconds_count{namespace="NAMESPACE"}[10m])) > 0.25
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Over a quarter of {{ $labels.name }} jobs fail or wait for a service.
      - alert: SafelightServerErrors
        expr: |
          sum by (namespace, program) (rate(safelight_http_request_seconds_count{namespace="NAMESPACE", status=~"5.."}[5m]))
            / sum by (namespace, program) (rate(safelight_http_request_seconds_count{namespace="NAMESPACE"}[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The {{ $labels.program }} fails over 5% of requests.
