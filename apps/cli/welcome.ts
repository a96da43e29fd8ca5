import type { AssetRecord } from '#assets';
import type { Connection, DataFolder } from '#local-stack';

/** Where everything is, and what to do next, as lines that can be pasted. */
export function welcome({ baseUrl, cdnUrl, apiKey }: Connection, data: DataFolder): string {
  const curl = `curl -H 'Authorization: Bearer ${apiKey}'`;
  return `
Safelight is running. Ctrl-C stops it.

  Console    ${baseUrl}/console/#key=${apiKey}
  API        ${baseUrl}  (reference: ${baseUrl}/docs/)
  Delivery   ${cdnUrl}
  API key    ${apiKey}
  Data       ${data.root}  (see connection.json and logs/)

Upload a file of yours, in place of photo.jpg:
  ${curl} -F file=@photo.jpg ${baseUrl}/v1/assets

Search by meaning:
  ${curl} -H 'Content-Type: application/json' -d '{"query":"a dog","mode":"ai"}' ${baseUrl}/v1/search

To render a picture, add ?w=600&fmt=webp to its "url".
`;
}

/** The closing lines of an import, with a render of one of the user's own pictures. */
export async function afterImport({ baseUrl, apiKey }: Connection): Promise<string> {
  const listing = await fetch(`${baseUrl}/v1/assets?limit=100`, { headers: { authorization: `Bearer ${apiKey}` } });
  const { data: assets = [] } = (await listing.json()) as { data?: AssetRecord[] };
  const picture = assets.find(
    ({ status, width, requiresSignature }) => status === 'completed' && width && !requiresSignature,
  );
  const example = picture ? `\nRender one of them:\n  curl -o render.webp '${picture.thumbnailUrl}'\n` : '';
  return `${example}\nThe import has ended. Safelight goes on running until Ctrl-C.`;
}
