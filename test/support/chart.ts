import { parseAllDocuments } from 'yaml';
import { chart } from '../operator/support/control-plane.js';
import { tool } from '../operator/support/tools.js';

/** The chart's objects for some values, by `Kind/name`, as a tool that only renders it would get them. */
export async function renderChart(values: object = {}, ...apiVersions: string[]) {
  const options = apiVersions.map((name) => `--api-versions=${name}`);
  const text = await tool('helm', ['template', 'safelight', chart, ...options, '-f', '-'], {
    input: JSON.stringify(values),
  });
  const objects = parseAllDocuments(text).flatMap((document) => document.toJS() ?? []);
  return Object.fromEntries(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]));
}

export const containerOf = (workload) => workload.spec.template.spec.containers[0];
