import { dirname } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { KubeApi } from '../../../operator/src/runtime/kube-api.js';
import { tool } from './tools.js';

/** An administrator's tools, for the cluster of one kubeconfig. */
export class KubeClient {
  constructor(readonly kubeconfig: string) {}

  kubectl(...args: string[]) {
    return this.run('kubectl', args);
  }

  helm(...args: string[]) {
    return this.run('helm', args);
  }

  run(name: string, args: string[], input = '') {
    return tool(name, args, { input, env: this.env });
  }

  get env() {
    return { KUBECONFIG: this.kubeconfig, HOME: dirname(this.kubeconfig) };
  }

  apply(...items: object[]) {
    return this.run('kubectl', ['apply', '-f', '-'], JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  }

  apiOf(namespace: string) {
    const config = new KubeConfig();
    config.loadFromFile(this.kubeconfig);
    return new KubeApi(config, namespace);
  }

  /** A namespace that admits only pods of the "restricted" security level. */
  async namespace(name: string) {
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    await this.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } });
    return this.apiOf(name);
  }
}
