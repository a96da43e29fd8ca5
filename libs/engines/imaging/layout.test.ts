import { fc } from '../../../test/support/properties.js';
import { layOut } from './layout.js';

const limits = { maxRenderSide: 16_384, maxRenderPixels: 50e6, maxRenderSeconds: 30 };

it("lays out any picture at its own URL and at its thumbnail's, within the limits", () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 1, max: 100_000 }));
  fc.assert(
    fc.property(
      side,
      side,
      fc.constantFrom(1, 2, 5000),
      fc.constantFrom(undefined, { width: 600 }),
      (width, height, frames, resize) => {
        fc.pre(Math.max(width, height) / Math.min(width, height) <= limits.maxRenderPixels / frames);
        const { output } = layOut({ format: 'webp', resize }, { width, height, frames }, limits);
        expect(Math.max(output.width, output.height)).toBeLessThanOrEqual(16_383);
        expect(output.width * output.height * frames).toBeLessThanOrEqual(limits.maxRenderPixels);
      },
    ),
    { numRuns: 500 },
  );
});
