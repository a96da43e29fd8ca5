import type { Sharp } from 'sharp';
import type { RenderPlan } from './plan.js';

const asXml = (text: string): string => text.replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Writes the creator and the rights where cameras put them, and in XMP, which search engines read and which holds any script. */
export function withCredit(image: Sharp, credit: RenderPlan['credit']): Sharp {
  if (!credit) return image;
  const { creator, rights } = credit;
  const fields = [
    creator && `<dc:creator><rdf:Seq><rdf:li>${asXml(creator)}</rdf:li></rdf:Seq></dc:creator>`,
    rights && `<dc:rights><rdf:Alt><rdf:li xml:lang="x-default">${asXml(rights)}</rdf:li></rdf:Alt></dc:rights>`,
  ];
  return image
    .withExif({ IFD0: { ...(creator && { Artist: creator }), ...(rights && { Copyright: rights }) } })
    .withXmp(
      '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">' +
        `<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">${fields.join('')}</rdf:Description></rdf:RDF></x:xmpmeta>`,
    );
}
