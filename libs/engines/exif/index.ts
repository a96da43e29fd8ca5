export { ExifReader, type Exif } from './exif-reader.js';
export { readPictureHeader, saysAdobeRgb, type PictureHeader } from './picture-header.js';
export { placeAt } from './places.js';
export { readPreviews, readStructure } from './structure.js';
