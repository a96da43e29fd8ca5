import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { answers, type DataFolder, Supervisor } from '#local-stack';
import { ensureEnvironment } from '#toolchain';
import { containerOf, renderChart } from './chart.js';

/** A real SeaweedFS with the chart's own arguments. It has a loopback address to itself, as a pod has a network. */
export async function startSeaweedFs(data: DataFolder) {
  const bin = await ensureEnvironment({ name: 'seaweedfs', title: 'SeaweedFS', conda: ['seaweedfs=4'] });
  const objects = await renderChart({ minio: { enabled: false }, seaweedfs: { enabled: true } });
  const { command, args, env, readinessProbe } = containerOf(objects['StatefulSet/safelight-seaweedfs']);
  const ip = `127.251.${randomInt(250)}.${randomInt(2, 250)}`;
  const here = (word) => word.replace(/127\.0\.0\.1|0\.0\.0\.0/, ip).replace('/data', data.folder('seaweedfs'));
  const variables = Object.fromEntries(env.map(({ name, value = data.secret('seaweedfs') }) => [name, value]));
  const url = `http://${ip}:9000`;
  const supervisor = new Supervisor(data, () => {});
  await supervisor.start({
    name: 'seaweedfs',
    command: [join(bin, command[0]), ...command.slice(1), ...args.map(here)],
    env: variables,
    stopSignal: 'SIGKILL',
    isReady: () => answers(url + readinessProbe.httpGet.path),
  });
  const settings = {
    SAFELIGHT_S3_URL: url,
    SAFELIGHT_S3_ACCESS_KEY: variables.AWS_ACCESS_KEY_ID,
    SAFELIGHT_S3_SECRET_KEY: variables.AWS_SECRET_ACCESS_KEY,
  };
  return { settings, stop: () => supervisor.stop(['seaweedfs']) };
}
