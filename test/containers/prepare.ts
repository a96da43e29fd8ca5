// Builds the images ahead of their tests, which then find every layer in the cache.
import { buildBareMachine, buildProduct } from './support/product-image.js';

await buildProduct();
await buildBareMachine();
