import { spawn } from 'node:child_process';
import { chmodSync, chownSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { amountOf, PodProcess } from '../../operator/support/pod-process.js';
import { podman, podmanCommand, podmanEnv } from './podman.js';

/** The folder that stands for each PersistentVolumeClaim. */
export const claims = new Map<string, string>();

/** A pod, run as real containers with the arguments, variables, mounts, limits and security context of its spec. */
export class PodContainer extends PodProcess {
  private get id() {
    return `${this.name}-${this.pod.metadata.uid}`;
  }

  exec(...command: string[]) {
    return podman('exec', this.id, ...command);
  }

  async stop(graceSeconds: number) {
    await super.stop(graceSeconds);
    await podman('rm', '--force', '--time=0', '--ignore', this.id);
  }

  protected async launch(container) {
    const { command, args = [], image, resources, volumeMounts, securityContext: own } = container;
    const { runAsUser, runAsGroup } = this.pod.spec.securityContext;
    const mounts = await Promise.all(
      volumeMounts.map(
        async ({ name, mountPath, readOnly }) => `${await this.volume(name)}:${mountPath}${readOnly ? ':ro' : ''}`,
      ),
    );
    const { hostname, port } = new URL(this.plane.server);
    Object.assign(this.env, { KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port });
    const options = [
      ['--name', this.id, '--replace', '--rm', '--pull=never', '--network=host', `--user=${runAsUser}:${runAsGroup}`],
      own.readOnlyRootFilesystem ? ['--read-only', '--read-only-tmpfs=false'] : [],
      own.allowPrivilegeEscalation === false ? ['--security-opt=no-new-privileges'] : [],
      own.capabilities.drop.map((capability) => `--cap-drop=${capability}`),
      [
        `--memory=${amountOf(resources.limits.memory)}`,
        `--cpu-shares=${Math.round(1024 * amountOf(resources.requests.cpu))}`,
      ],
      mounts.map((mount) => `--volume=${mount}`),
      Object.entries(this.env).map(([name, value]) => `--env=${name}=${value}`),
      command ? [`--entrypoint=${JSON.stringify(command)}`] : [],
    ];
    return spawn(...podmanCommand('run', ...options.flat(), image, ...args), { env: podmanEnv });
  }

  private async volume(name: string) {
    const { emptyDir, configMap, projected, persistentVolumeClaim } = this.pod.spec.volumes.find(
      (volume) => volume.name === name,
    );
    if (persistentVolumeClaim) return claims.get(persistentVolumeClaim.claimName);
    if (emptyDir) return this.folderOf(name, {});
    // The API server adds this one, for a pod that has a service account's token.
    if (projected) {
      const ca = readFileSync(this.plane.data.path('certs/apiserver.crt'));
      return this.folderOf(name, {
        token: await this.accountToken(),
        namespace: this.pod.metadata.namespace,
        'ca.crt': ca,
      });
    }
    const data = await this.read('configmaps', configMap.name);
    return this.folderOf(name, Object.fromEntries(configMap.items.map(({ key, path }) => [path, data[key]])));
  }

  /** A folder with these files, which the pod's group may write, as the kubelet leaves it. */
  private folderOf(name: string, files: Record<string, string | Buffer>) {
    const folder = this.plane.data.folder(`pods/${this.name}/${name}`);
    for (const [path, content] of Object.entries(files)) writeFileSync(join(folder, path), content);
    chownSync(folder, 0, this.pod.spec.securityContext.fsGroup);
    chmodSync(folder, 0o2775);
    return folder;
  }
}
