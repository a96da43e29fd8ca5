import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { answers, DataFolder, freePort, Supervisor } from '#local-stack';
import { chart } from '../../operator/support/control-plane.js';
import { toolFolder } from '../../operator/support/tools.js';
import type { Release } from './release.js';

/** Starts a real Prometheus that finds pods as the chart's PodMonitor says, and gives a way to query it. */
export async function startPrometheus({ cluster, folder }: Release) {
  const data = new DataFolder(join(folder, 'prometheus'));
  const supervisor = new Supervisor(data, () => {});
  const rendered = await cluster.helm(
    'template',
    'safelight',
    chart,
    '--api-versions',
    'monitoring.coreos.com/v1/PodMonitor',
  );
  const { spec } = parseAllDocuments(rendered)
    .map((document) => document.toJS())
    .find((object) => object?.kind === 'PodMonitor');
  const [{ port: portName, relabelings }] = spec.podMetricsEndpoints;
  const pod = '__meta_kubernetes_pod';
  const relabel_configs = [
    ...Object.entries(spec.selector.matchLabels).map(([label, regex]) => ({
      action: 'keep',
      source_labels: [`${pod}_label_${label.replace(/\W/g, '_')}`],
      regex,
    })),
    { action: 'keep', source_labels: [`${pod}_container_port_name`], regex: portName },
    // As Prometheus's operator does.
    { action: 'keep', source_labels: [`${pod}_phase`], regex: 'Running' },
    { source_labels: ['__meta_kubernetes_namespace'], target_label: 'namespace' },
    ...relabelings.map(({ sourceLabels, targetLabel }) => ({ source_labels: sourceLabels, target_label: targetLabel })),
  ];
  const config = {
    global: { scrape_interval: '2s' },
    scrape_configs: [
      {
        job_name: 'pods',
        kubernetes_sd_configs: [{ role: 'pod', kubeconfig_file: cluster.kubeconfig }],
        relabel_configs,
      },
    ],
  };
  const address = `127.0.0.1:${await freePort()}`;
  writeFileSync(data.path('config.yaml'), JSON.stringify(config));
  await supervisor.start({
    name: 'prometheus',
    command: [
      join(await toolFolder(), 'prometheus'),
      `--config.file=${data.path('config.yaml')}`,
      `--storage.tsdb.path=${data.folder('series')}`,
      `--web.listen-address=${address}`,
    ],
    isReady: () => answers(`http://${address}/-/ready`),
  });
  const query = async (query: string) => {
    const { data: found, error } = await (
      await fetch(`http://${address}/api/v1/query`, { method: 'POST', body: new URLSearchParams({ query }) })
    ).json();
    if (error) throw new Error(`${query}: ${error}`);
    return found.result.filter(({ value }) => value[1] !== 'NaN');
  };
  return { query, stop: () => supervisor.stop(['prometheus']) };
}
