import { prepareTestModels } from '../../support/test-models.js';
import { startHub } from './hub.js';
import { buildClusterImages, clusterImages } from './images.js';
import { isolate } from './isolation.js';
import { startNode } from './node.js';

/** Goes on in a cluster of one real node, which has the images of the chart and ends with this process. */
export async function enterCluster() {
  const folder = await isolate(() => Promise.all([buildClusterImages(), prepareTestModels()]));
  await Promise.all([startNode(folder, clusterImages), startHub()]);
}
