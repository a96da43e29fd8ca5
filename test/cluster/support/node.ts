import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { answers } from '#local-stack';

import { podman, policy, podmanCommand, podmanEnv } from '../../containers/support/podman.js';
import { ControlPlane, flags } from '../../operator/support/control-plane.js';
import { run, toolFolder } from '../../operator/support/tools.js';
import { eventually } from '../../support/eventually.js';
import { pause } from './images.js';
import { nodeAddress, runtimeFolder } from './isolation.js';
import { nodePrograms } from './programs.js';

const socket = '/run/containerd/containerd.sock';
const podAddresses = '10.78.0.0/24';
const started = async () => true;

async function startRuntime(plane: ControlPlane) {
  const ipam = { type: 'host-local', subnet: podAddresses, routes: [{ dst: '0.0.0.0/0' }] };
  const plugins = [{ type: 'bridge', bridge: 'pods', isGateway: true, hairpinMode: true, ipam }];
  const networks = plane.data.folder('networks');
  plane.file('networks/pods.conflist', { cniVersion: '1.0.0', name: 'pods', plugins });
  const config = `version = 2
root = "${runtimeFolder}"
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "${pause}"
restrict_oom_score_adj = true
disable_apparmor = true
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "${join((await nodePrograms()).bin, '../lib/cni')}"
conf_dir = "${networks}"
`;
  await plane.supervisor.start({
    name: 'containerd',
    command: ['containerd', '--config', plane.file('containerd.toml', config)],
    isReady: async () => existsSync(socket),
  });
}

/** Copies images from where they were built to the node, unless it has them as they are. */
async function loadImages(images: string[]) {
  const ctr = (...args: string[]) => run('ctr', ['-n', 'k8s.io', ...args]);
  const list = async () => (await ctr('images', 'list')).split('\n').map((line) => line.split(/ +/));
  // The runtime does not reliably name an image by its id, so each is labelled with it.
  const labels = (await podman('image', 'inspect', '--format', 'build={{.Id}}', ...images)).trim().split('\n');
  const labelOf = (image: string) => labels[images.indexOf(image)];
  const present = await list();
  const missing = images.filter(
    (image) => !present.some((row) => row[0] === image && row.join().includes(labelOf(image))),
  );
  if (missing.length === 0) return;
  const saving = spawn(...podmanCommand('save', ...policy, '--quiet', '--multi-image-archive', ...missing), {
    env: podmanEnv,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const loading = spawn('ctr', ['-n', 'k8s.io', 'images', 'import', '-'], {
    stdio: [saving.stdout, 'ignore', 'inherit'],
  });
  if ((await once(loading, 'exit'))[0] !== 0) throw new Error(`Could not load ${missing.join(', ')}`);
  for (const image of missing) await ctr('images', 'label', image, labelOf(image));
  // The builds that these have replaced keep their ids as names.
  const rows = await list();
  const named = rows.filter(([name]) => !name.startsWith('sha256:')).map(([, , digest]) => digest);
  for (const [name, , digest] of rows) if (!named.includes(digest)) await ctr('images', 'remove', name);
}

async function startKubelet(plane: ControlPlane) {
  const config = {
    apiVersion: 'kubelet.config.k8s.io/v1beta1',
    kind: 'KubeletConfiguration',
    authentication: { anonymous: { enabled: true }, webhook: { enabled: false } },
    authorization: { mode: 'AlwaysAllow' },
    containerRuntimeEndpoint: `unix://${socket}`,
    cgroupDriver: 'cgroupfs',
    // Each container has its limits. A cgroup for all pods would be given the cores that the machine does not have.
    cgroupsPerQOS: false,
    enforceNodeAllocatable: [],
    failSwapOn: false,
    clusterDNS: [nodeAddress],
    clusterDomain: 'cluster.local',
    resolvConf: '',
    volumePluginDir: plane.data.folder('volume-plugins'),
    // The machine's disk is not the test's to manage, and an image that is collected cannot be pulled again.
    imageGCHighThresholdPercent: 100,
    evictionHard: { 'nodefs.available': '100Mi' },
    volumeStatsAggPeriod: '5s',
  };
  const options = {
    config: plane.file('kubelet.json', config),
    kubeconfig: plane.kubeconfig,
    'root-dir': plane.data.folder('kubelet'),
    'hostname-override': 'node',
    'node-ip': nodeAddress,
  };

  await plane.supervisor.start({
    name: 'kubelet',
    command: [join(await toolFolder(), 'kubelet'), ...flags(options)],
    isReady: () => answers('http://127.0.0.1:10248/healthz'),
  });
}

/** Services, their names, and an ingress controller with its default settings. */
async function startNetwork(plane: ControlPlane) {
  const proxy = {
    kubeconfig: plane.kubeconfig,
    'hostname-override': 'node',
    'cluster-cidr': podAddresses,
    // These are the whole machine's, and 0 leaves them alone.
    'conntrack-max-per-core': 0,
    'conntrack-tcp-timeout-established': 0,
    'conntrack-tcp-timeout-close-wait': 0,
    'oom-score-adj': 0,
  };
  const zones = `cluster.local {\n bind ${nodeAddress}\n kubernetes {\n  kubeconfig ${plane.kubeconfig}\n }\n}\n`;
  const ingress = {
    'entrypoints.web.address': `${nodeAddress}:80`,
    'providers.kubernetesingress': true,
    'global.checknewversion': false,
  };
  const commands = {
    proxy: [join(await toolFolder(), 'kube-proxy'), ...flags(proxy)],
    coredns: ['coredns', '-conf', plane.file('Corefile', zones)],
    traefik: ['traefik', ...flags(ingress)],
  };
  for (const [name, command] of Object.entries(commands))
    await plane.supervisor.start({ name, command, env: plane.env, isReady: started });
}

/** A default storage class, with enough folders of the node for every claim. */
function addVolumes(plane: ControlPlane) {
  const onNode = { matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values: ['node'] }] };
  return plane.apply(
    {
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata: { name: 'local', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
      provisioner: 'kubernetes.io/no-provisioner',
      volumeBindingMode: 'WaitForFirstConsumer',
      allowVolumeExpansion: true,
    },
    ...Array.from({ length: 16 }, (_, index) => ({
      apiVersion: 'v1',
      kind: 'PersistentVolume',
      metadata: { name: `disk-${index}` },
      spec: {
        storageClassName: 'local',
        capacity: { storage: '1Ti' },
        accessModes: ['ReadWriteOnce'],
        local: { path: plane.data.folder(`disks/${index}`) },
        nodeAffinity: { required: { nodeSelectorTerms: [onNode] } },
      },
    })),
  );
}

/** A whole cluster of one node, which has these images. It runs where `isolate` has led, and ends with that. */
export async function startNode(folder: string, images: string[]) {
  const plane = new ControlPlane(folder);
  const apiserver = { 'advertise-address': nodeAddress, 'kubelet-preferred-address-types': 'InternalIP' };
  await Promise.all([
    plane.start({ apiserver, controllers: { 'flex-volume-plugin-dir': plane.data.folder('volume-plugins') } }),
    startRuntime(plane).then(() => loadImages(images)),
  ]);
  await Promise.all([
    plane.startController('scheduler', 'kube-scheduler'),
    startKubelet(plane),
    startNetwork(plane),
    addVolumes(plane),
  ]);
  await eventually(() => plane.kubectl('wait', 'node/node', '--for=condition=Ready'));
  return plane;
}
