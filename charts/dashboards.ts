import { board, figure, graph, level, quantile, rate, series } from './panels.js';

const api = 'program="api"';
const edge = 'program="edge"';
const requests = 'http_request_seconds_count';
const ofProcesses = (expr: string): string => `sum by (program, pod_pool) (${expr})`;
const ours = 'program=~"api|edge|worker|operator"';

export const dashboards = {
  overview: board('overview', 'Overview', [
    figure('Requests', 'reqps', rate(requests)),
    figure(
      'Server errors',
      'percentunit',
      `(${rate(requests, '', 'status=~"5.."')} or 0 * ${rate(requests)}) / ${rate(requests)}`,
      0.05,
    ),
    figure('Jobs waiting', 'short', level('queue_jobs', '', 'state="waiting"')),
    figure('Stalled pipelines', 'short', level('pipeline_condition', '', 'condition="Stalled"'), 1),
    graph('API requests by status', 'reqps', { '{{status}}': rate(requests, 'status', api) }),
    graph('API time by route, 95th percentile', 's', {
      '{{method}} {{route}}': quantile(0.95, 'http_request_seconds', 'method, route', api),
    }),
    graph('Jobs finished', 'ops', { '{{name}}': rate('job_seconds_count', 'name', 'outcome="done"') }),
    graph('Ready pods', 'short', { '{{pool}}': level('pool_replicas', 'pool', 'state="ready"') }),
    graph('Cores in use', 'short', {
      '{{program}} {{pod_pool}}': ofProcesses(`rate(${series('process_cpu_seconds_total', ours)}[$__rate_interval])`),
    }),
    graph('Memory', 'bytes', {
      '{{program}} {{pod_pool}}': ofProcesses(series('process_resident_memory_bytes', ours)),
    }),
  ]),

  pipeline: board('pipeline', 'Pipeline and scaling', [
    graph('Jobs by queue', 'short', { '{{queue}} {{state}}': level('queue_jobs', 'queue, state') }),
    graph('Oldest wait', 's', { '{{queue}}': level('queue_oldest_wait_seconds', 'queue') }),
    graph('Pods needed, decided and ready', 'short', {
      '{{pool}} {{state}}': level('pool_replicas', 'pool, state', 'state!="max"'),
    }),
    graph('Estimated time to drain', 's', { '{{pool}}': level('pool_drain_seconds', 'pool') }),
    graph('Stage time, 95th percentile', 's', { '{{name}}': quantile(0.95, 'job_seconds', 'name', 'outcome="done"') }),
    graph('Jobs that failed, were retried or waited', 'ops', {
      '{{name}} {{outcome}}': rate('job_seconds_count', 'name, outcome', 'outcome!="done"'),
    }),
    graph('Scaling decisions a minute', 'short', {
      '{{pool}} {{direction}}': `60 * ${rate('pool_scalings_total', 'pool, direction')}`,
    }),
    graph('Workers by device', 'short', { '{{pod_pool}} {{device}}': level('worker_device', 'pod_pool, device') }),
    graph('Mean batch size', 'short', {
      '{{task}}': `${rate('inference_batch_size_sum', 'task')} / ${rate('inference_batch_size_count', 'task')}`,
    }),
    graph('Operator passes', 'ops', { '{{outcome}}': rate('operator_reconcile_seconds_count', 'outcome') }),
  ]),

  delivery: board('delivery', 'Delivery', [
    figure('Renders served', 'reqps', rate('render_cache_total')),
    figure(
      'Cache hits',
      'percentunit',
      `${rate('render_cache_total', '', 'source!="rendered"')} / ${rate('render_cache_total')}`,
    ),
    figure('Renders in flight', 'short', level('renders_in_flight')),
    figure('Shed with 503', 'reqps', rate('renders_shed_total'), 0.01),
    graph('Renders by source', 'reqps', { '{{source}}': rate('render_cache_total', 'source') }),
    graph('Render time by format, 95th percentile', 's', { '{{format}}': quantile(0.95, 'render_seconds', 'format') }),
    graph('Requests by status, but for repeated hits', 'reqps', { '{{status}}': rate(requests, 'status', edge) }),
    graph('Time to answer', 's', {
      median: quantile(0.5, 'http_request_seconds', '', edge),
      '99th percentile': quantile(0.99, 'http_request_seconds', '', edge),
    }),
  ]),
};
