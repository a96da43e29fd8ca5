import type { Trim } from '#imaging';
import { PassList } from '../passes.js';
import { readEach, unsupported } from '../unsupported.js';
import { numberIn, scaledBy } from '../values.js';
import { pairsFrom, type Edits, type FileFacts, type Wishes } from '../wishes.js';
import type { CloudinaryAddress } from './address.js';
import { effectReaders } from './effects.js';
import { beginsLayer, layerIn, merged, overlayIn } from './layers.js';
import { dprIn, outputKeys, outputOf, type Output } from './output.js';
import { facesIn, resizeIn } from './resize.js';
import { colourOf, type Edit, type Scene } from './scene.js';
import { parseSteps, type NamedSteps, type Step } from './steps.js';

export type Transformation = Pick<CloudinaryAddress, 'steps' | 'resourceType' | 'extension'>;

/** What the steps do to the picture. */
interface Chain {
  edits: Edit[];
  overlays: string[];
  trim?: Trim;
  cutout?: true;
}

/** With `unsignedTransformations: "named"`, an unsigned URL may still choose a width and a format. */
const isOpen = (key: string, value: string): boolean =>
  ['w', 'dpr', 'f'].includes(key) || /^(c_(scale|limit)|q_auto)$/.test(`${key}_${value}`);

/** Cloudinary's steps, as our parameters and passes. */
export function translateCloudinary(transformation: Transformation, named: NamedSteps, facts: FileFacts = {}): Wishes {
  const { resourceType, extension } = transformation;
  const steps = parseSteps(transformation.steps, named);
  const freeForm = steps.flatMap(({ values, flags, isNamed }) => [
    ...[...values].flatMap(([key, value]) => (isNamed || isOpen(key, value) ? [] : `${key}_`)),
    ...(isNamed || flags.length === 0 ? [] : ['fl_']),
  ]);
  const groups = grouped(steps);
  const flags = steps.flatMap((step) => step.flags);
  const own = groups.filter((step) => !beginsLayer(step));
  const values = new Map(own.flatMap((step) => [...step.values]).filter(([key]) => outputKeys.includes(key)));
  const faces = facesIn(own);
  if (resourceType === 'raw')
    readEach(
      steps.flatMap((step) => [...step.values.keys()]),
      (key) => {
        throw unsupported(`${key}_`, 'for a raw file');
      },
    );

  const chain: Chain = { edits: [], overlays: [] };
  let output: Output | undefined;
  const readOutput = (): void => {
    const hasEdits = chain.edits.length > 0 || dprIn(values) !== 1 || Boolean(chain.trim ?? chain.cutout);
    output = outputOf(
      { steps: own, values, flags, resourceType, extension, hasEdits, seeksFaces: faces !== undefined },
      facts,
    );
  };
  readEach([...groups.map((step) => () => add(chain, step, resourceType === 'video')), readOutput], (read) => read());
  if (!output) throw new Error('the output was not read');
  const key = JSON.stringify([resourceType, groups.map((step) => [[...step.values], step.flags]), output.video]);
  const pairs = [...output.pairs, ...pairsFrom({ bg_rem: chain.cutout })];
  const edits = editsOf(key, chain, dprIn(values), output);
  return { pairs, edits: edits && { ...edits, faces }, freeForm, fileName: output.fileName };
}

/** A layer is its own step, or else all the steps up to the next `fl_layer_apply`. */
function grouped(steps: Step[]): Step[] {
  const groups: Step[] = [];
  const rest = [...steps];
  for (let step = rest.shift(); step; step = rest.shift()) {
    const applies = ({ flags }: Step): boolean => flags.includes('layer_apply');
    const end =
      beginsLayer(step) && !applies(step) ? rest.findIndex((later) => applies(later) || beginsLayer(later)) : -1;
    const last = rest[end];
    const isWhole = last && applies(last);
    if (!beginsLayer(step) && applies(step))
      throw unsupported('fl_layer_apply', 'for a layer within a layer, or without one');
    groups.push(isWhole ? merged([step, ...rest.splice(0, end + 1)]) : step);
  }
  return groups;
}

function add(chain: Chain, step: Step, isVideo: boolean): void {
  if (beginsLayer(step)) {
    const overlay = overlayIn(step);
    if (overlay !== undefined) chain.overlays.push(overlay);
    chain.edits.push(layerIn(step, isVideo));
    return;
  }
  const values = new Map(step.values);
  const [effect, ...settings] = values.get('e')?.split(':') ?? [];
  if (effect === 'trim' || effect === 'background_removal') {
    addFirst(chain, effect, settings);
    values.delete('e');
  }
  const readers = effectReaders.flatMap(([key, read]) => {
    const value = values.get(key);
    return value === undefined ? [] : [(): Edit => read(value, step)];
  });
  readEach([() => resizeIn(step), ...readers], (read) => {
    const edit = read();
    if (edit) chain.edits.push(edit);
  });
}

/** These look at the whole picture's pixels, which a render does only before its first pass. */
function addFirst(chain: Chain, effect: string, settings: string[]): void {
  if (chain.edits.length > 0 || chain.trim || (effect !== 'trim' && settings.length > 0))
    throw unsupported(`e_${effect}`, 'except as the first edit');
  const [tolerance = '10', colour] = settings;
  if (effect !== 'trim') chain.cutout = true;
  else
    chain.trim = {
      threshold: 2.55 * numberIn('e_trim', tolerance, 0, 100),
      colour: colour && colourOf('e_trim', colour),
    };
}

function editsOf(key: string, { edits, overlays, trim }: Chain, dpr: number, output: Output): Edits | undefined {
  const { video, isStill, isVideo } = output;
  if (edits.length === 0 && dpr === 1 && !(trim ?? video ?? isStill)) return undefined;
  return {
    key,
    overlays,
    trim,
    video,
    isStill,
    passesFor: (outline, found) => {
      const opaque = isVideo ? '#000000ff' : '#ffffffff';
      const picture = new PassList(outline);
      const scene: Scene = { picture, dpr, density: 1, padding: outline.alpha ? undefined : opaque, overlays: found };
      for (const edit of edits) edit(scene);
      picture.scale(scaledBy(picture.size, dpr / scene.density));
      return picture.passes();
    },
  };
}
