export { ImageEmbedder, largeInputSide, smallInputSide } from './image-embedder.js';
