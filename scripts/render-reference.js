// The parameter reference, for generate.js. Run by itself ("npm run examples"), it makes the page's pictures.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodePixels, inspect, layOut, render, useFonts } from '#imaging';
import { localEnvironments } from '#local-stack';
import { ensureEnvironment } from '#toolchain';

/** @param {string} name */
const parameters = (name) =>
  import(new URL(`../dist/libs/features/delivery/parameters/${name}.js`, import.meta.url).href);
const [{ parametersSchema }, { parseRequest }, { planFor }] = await Promise.all(
  ['schema', 'request', 'plan'].map(parameters),
);

const self = '00000000-0000-4000-8000-000000000000';
const layers = [
  { type: 'image', assetId: self, width: 70, gravity: 'northwest', x: 8, y: 8 },
  { type: 'text', text: 'Open today', size: 20, gravity: 'south', bgColor: '#000a' },
];
const examples = [
  'w=240',
  'w=160&h=160',
  'w=160&h=160&pos=attention',
  'w=160&h=160&fit=contain&bg=beige',
  'w=160&h=160&fit=fill',
  'crop=660,80,240,240&w=160',
  'w=240&ar=3:1',
  'w=200&rot=15',
  'w=240&flop=true',
  'w=240&r=30',
  'w=160&h=160&pos=right&r=max',
  'w=240&blur=4',
  'w=240&bri=30&con=30',
  'w=240&hue=120&sat=40',
  'w=240&gray=true',
  'w=240&tint=sienna',
  'w=240&txt=Hello 灯台 مرحبا नमस्ते 🌊&txt_size=26',
  'w=240&txt=Harbour&txt_font=serif bold&txt_size=32&txt_pos=southwest&txt_color=gold',
  'w=240&wm=ID&wm_opacity=0.8',
  'w=240&wm_text=DRAFT&wm_mode=tiled&wm_density=3&wm_rot=-30',
  'w=240&o=LAYERS',
];

const rows = Array.from({ length: examples.length / 3 }, (_, row) =>
  examples
    .slice(3 * row, 3 * row + 3)
    .map((query, column) => `![](examples/${3 * row + column + 1}.webp)<br>\`${query}\``)
    .join(' | '),
);

export const renderReference = `# Render parameters

Append them to an asset's \`url\`. [Delivery](delivery.md) covers routes, signing and caches. \`npm run generate\` writes
this page from the schema that checks URLs, and \`npm run examples\` makes its pictures from
[a drawing](examples/scene.svg) that is part of the project.

| | | |
| --- | --- | --- |
${rows.map((row) => `| ${row} |`).join('\n')}

Whatever the order in the URL, a render is oriented, trimmed, cropped to its region, rotated and flipped, resized,
coloured, blurred, given its background, layers, text, watermark and corners, and encoded. A bad value is a 400 that names
the parameter. Unknown keys are ignored. A colour is a CSS name, or 3, 4, 6 or 8 hex digits with or without \`#\`.

| Parameter | Meaning |
| --- | --- |
${Object.entries(parametersSchema.shape)
  .map(([name, schema]) => `| \`${name}\` | ${schema.description ?? schema.unwrap().description} |`)
  .join('\n')}

## Layers

\`o\` is a JSON array in base64, lowest layer first. In the last example, \`LAYERS\` encodes:

\`\`\`json
${JSON.stringify(layers).replace(self, 'ID').replace('},', '},\n ')}
\`\`\`

| Type | Fields |
| --- | --- |
| Both | \`gravity\` (default \`center\`); \`x\` and \`y\`, inwards from the edges that it names |
| \`text\` | \`text\`, \`color\`, \`font\`, \`size\`, \`bgColor\`; \`shadow\` and \`outline\`, each \`true\` or a colour |
| \`image\` | \`assetId\`, or \`remoteUrl\` with a credential or a signature; \`width\`, \`height\`; \`blend\`, such as \`multiply\` or \`screen\` |

Text is set in the Noto fonts, which cover nearly every script. Add folders of your own to \`SAFELIGHT_FONTS\`.
`;

if (import.meta.main) {
  useFonts([join(await ensureEnvironment(localEnvironments.media), '../fonts')]);
  const source = readFileSync('docs/examples/scene.svg');
  const input = {
    source,
    picture: await inspect(source, Infinity),
    images: new Map([[self, await decodePixels(source)]]),
  };
  const limits = { maxRenderSide: 1000, maxRenderPixels: 1e6, maxRenderSeconds: 30 };
  for (const [index, example] of examples.entries()) {
    const query = example
      .replace('ID', self)
      .replace('LAYERS', Buffer.from(JSON.stringify(layers)).toString('base64url'));
    const plan = planFor(parseRequest([...new URLSearchParams(`${query}&fmt=webp`)]), input.picture, []);
    writeFileSync(
      `docs/examples/${index + 1}.webp`,
      await render(input, plan, layOut(plan, input.picture, limits), limits),
    );
  }
}
