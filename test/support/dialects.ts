import { layOut } from '#imaging';
import { parseRequest } from '#delivery';
import { fc } from './properties.js';

export const renderLimits = { maxRenderSide: 16_384, maxRenderPixels: 50e6, maxRenderSeconds: 30 };
const landscape = { width: 1000, height: 500, alpha: false, faces: [] };

export const passesIn = ({ edits }, picture = {}) => {
  const overlays = edits?.overlays.map((name) => [name, { id: name, width: 100, height: 50 }]);
  return edits?.passesFor({ ...landscape, ...picture }, new Map(overlays)) ?? [];
};

/** The size that the engine gives a picture of 1000 × 500, or another, for what a URL asks. */
export function sizeIn(wishes, picture = {}) {
  const [first, ...next] = passesIn(wishes, picture);
  const plan = { ...first, ...(next.length > 0 && { next }), format: 'png' };
  const layout = layOut(plan, { ...landscape, ...picture, frames: 1 }, renderLimits);
  const { width, height } = (layout.next?.at(-1) ?? layout).output;
  return `${width}x${height}`;
}

/** What a refusal names. */
export function refusedIn(read: () => unknown) {
  try {
    read();
  } catch (error) {
    return error.parameters ?? error.message;
  }
}

/** Text that is made of these pieces, with now and then one of any kind. */
export const textOf = (pieces: string[], maxLength = 8) =>
  fc
    .array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...pieces), weight: 15 },
        { arbitrary: fc.string({ unit: 'binary', maxLength: 3 }), weight: 1 },
      ),
      { maxLength },
    )
    .map((parts) => parts.join(''));

export const awkwardNumbers = '0 1 2 7 90 300 -1 -45 0.5 1.0 .001 65500 1e3 NaN constructor'.split(' ');

/**
 * A short fuzzing run. Whatever a URL holds, it is refused as the client's fault or has a whole size. A tenth at least must
 * get that far, so that the inputs are known to get past the parser.
 */
export function fuzzUrls(input, wishesOf) {
  const side = fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 5000 }));
  const face = { left: 0, top: 0, width: 0.9, height: 0.9 };
  const picture = fc.record({ width: side, height: side, faces: fc.constantFrom(undefined, [], [face]) });
  let sized = 0;
  fc.assert(
    fc.property(input, picture, (given, outline) => {
      let size;
      try {
        const wishes = wishesOf(given);
        parseRequest(wishes.pairs);
        size = sizeIn(wishes, outline);
      } catch (error) {
        if (error.status < 500) return;
        throw error;
      }
      expect(size).toMatch(/^[1-9]\d*x[1-9]\d*$/);
      sized++;
    }),
    { numRuns: 4000 },
  );
  expect(sized).toBeGreaterThan(400);
}
