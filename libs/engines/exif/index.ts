export { ExifReader, type Exif } from './exif-reader.js';
export { placeAt } from './places.js';
export { readPreviews, readStructure } from './structure.js';
