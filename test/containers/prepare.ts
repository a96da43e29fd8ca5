// Builds the images ahead of their tests, which then find every layer in the cache.
import { buildClusterImages } from '../cluster/support/images.js';
import { buildBareMachine } from './support/product-image.js';

await buildClusterImages();
await buildBareMachine();
