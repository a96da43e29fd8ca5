# For "promtool test rules". Each alert is silent before its time and on healthy figures, and then fires.
rule_files: [../../charts/safelight/alerts/rules.yaml]
tests:
  - interval: 1m
    input_series:
      - { series: 'safelight_operator_leader{namespace="NAMESPACE"}', values: 1x40 0x60 }
      - {
          series: 'safelight_pipeline_condition{namespace="NAMESPACE", pipeline="main", condition="Stalled"}',
          values: 0x40 1x60,
        }
      - {
          series: 'safelight_pipeline_condition{namespace="NAMESPACE", pipeline="main", condition="QueueReachable"}',
          values: 1x40 0x60,
        }
      - {
          series: 'safelight_pipeline_condition{namespace="NAMESPACE", pipeline="main", condition="ScalingLimited"}',
          values: 0x40 1x60,
        }
      - {
          series: 'safelight_pipeline_condition{namespace="NAMESPACE", pipeline="main", condition="ServicesReachable"}',
          values: 1x40 0x60,
        }
      - {
          series: 'safelight_pipeline_condition{namespace="NAMESPACE", pipeline="main", condition="Scheduled"}',
          values: 1x40 0x60,
        }
      - { series: 'safelight_queue_oldest_wait_seconds{namespace="NAMESPACE", queue="hls"}', values: 0+45x100 }
      - {
          series: 'safelight_job_seconds_count{namespace="NAMESPACE", name="stage.embed", outcome="done"}',
          values: 0+100x100,
        }
      - {
          series: 'safelight_job_seconds_count{namespace="NAMESPACE", name="stage.embed", outcome="retry"}',
          values: 0+1x40 40+100x60,
        }
      - {
          series: 'safelight_http_request_seconds_count{namespace="NAMESPACE", program="api", status="200"}',
          values: 0+100x100,
        }
      - {
          series: 'safelight_http_request_seconds_count{namespace="NAMESPACE", program="api", status="503"}',
          values: 0+1x40 40+50x60,
        }
    promql_expr_test:
      - { expr: 'ALERTS', eval_time: 40m, exp_samples: [] }
      - { expr: 'ALERTS{alertstate="firing"}', eval_time: 42m, exp_samples: [] }
      - expr: 'count by (alertname) (ALERTS{alertstate="firing", namespace="NAMESPACE"})'
        eval_time: 90m
        exp_samples:
          - { labels: '{alertname="SafelightOperatorMissing"}', value: 1 }
          - { labels: '{alertname="SafelightPipelineStalled"}', value: 1 }
          - { labels: '{alertname="SafelightQueueUnreachable"}', value: 1 }
          - { labels: '{alertname="SafelightServiceUnreachable"}', value: 1 }
          - { labels: '{alertname="SafelightWaitingForNodes"}', value: 1 }
          - { labels: '{alertname="SafelightPoolAtMaximum"}', value: 1 }
          - { labels: '{alertname="SafelightJobsWaiting"}', value: 1 }
          - { labels: '{alertname="SafelightJobsFailing"}', value: 1 }
          - { labels: '{alertname="SafelightServerErrors"}', value: 1 }
    alert_rule_test:
      - eval_time: 90m
        alertname: SafelightJobsWaiting
        exp_alerts:
          - exp_labels: { severity: warning, namespace: NAMESPACE, queue: hls }
            exp_annotations: { summary: Jobs have waited in hls for over half an hour. }
