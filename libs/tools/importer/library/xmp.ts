/** What a photo library knows of a photo. */
export interface Description {
  taken?: Date;
  position?: { latitude: number; longitude: number };
  caption?: string;
  people?: string[];
  isFavourite?: boolean;
}

/** XML can hold no control characters. */
const escaped = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

const element = (name: string, content?: string): string => (content ? `<${name}>${content}</${name}>` : '');

/** XMP has degrees, minutes and a letter for the hemisphere. */
function coordinate(degrees: number, [positive, negative]: string): string {
  const size = Math.abs(degrees);
  return `${Math.floor(size)},${(60 * (size % 1)).toFixed(6)}${degrees < 0 ? negative : positive}`;
}

const namespaces = [
  'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"',
  'xmlns:dc="http://purl.org/dc/elements/1.1/"',
  'xmlns:exif="http://ns.adobe.com/exif/1.0/"',
  'xmlns:xmp="http://ns.adobe.com/xap/1.0/"',
  'xmlns:Iptc4xmpExt="http://iptc.org/std/Iptc4xmpExt/2008-02-29/"',
];

/** A sidecar, which the service keeps with the file and reads at every analysis. */
export function toXmp({ taken, position, caption, people = [], isFavourite }: Description): string {
  const properties = [
    element('exif:DateTimeOriginal', taken?.toISOString()),
    element('exif:GPSLatitude', position && coordinate(position.latitude, 'NS')),
    element('exif:GPSLongitude', position && coordinate(position.longitude, 'EW')),
    element(
      'dc:description',
      caption && `<rdf:Alt><rdf:li xml:lang="x-default">${escaped(caption)}</rdf:li></rdf:Alt>`,
    ),
    element(
      'Iptc4xmpExt:PersonInImage',
      element('rdf:Bag', people.map((name) => element('rdf:li', escaped(name))).join('')),
    ),
    element('xmp:Rating', isFavourite ? '5' : undefined),
  ];
  const description = `<rdf:Description rdf:about="">${properties.join('')}</rdf:Description>`;
  return `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF ${namespaces.join(' ')}>${description}</rdf:RDF></x:xmpmeta>`;
}
