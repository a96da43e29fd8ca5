import { fc } from '../../../../test/support/properties.js';
import { canvasFor, windowAround } from './edits.js';
import { tilesOf } from './upscale.js';

const side = (min, max) => fc.integer({ min, max });
const size = (min, max) => fc.record({ width: side(min, max), height: side(min, max) });
const holds = (outer, { left, top, width, height }) =>
  left >= (outer.left ?? 0) &&
  top >= (outer.top ?? 0) &&
  left + width <= (outer.left ?? 0) + outer.width &&
  top + height <= (outer.top ?? 0) + outer.height;

it('puts a window around any area, inside the picture', () => {
  fc.assert(
    fc.property(size(0, 3000), size(1, 3000), size(0, 3000), size(256, 2048), (before, inner, after, shape) => {
      const area = { left: before.width, top: before.height, ...inner };
      const picture = {
        width: before.width + inner.width + after.width,
        height: before.height + inner.height + after.height,
      };
      const window = windowAround(area, picture, shape);
      return holds(picture, window) && holds(window, area);
    }),
  );
});

it('covers every pixel with tiles that fit the model', () => {
  fc.assert(
    fc.property(size(1, 4096), size(256, 2048), fc.nat(), fc.nat(), (picture, most, x, y) => {
      const tiles = tilesOf(picture, most);
      const pixel = { left: x % picture.width, top: y % picture.height, width: 1, height: 1 };
      return (
        tiles.some((tile) => holds(tile, pixel)) &&
        tiles.every((tile) => holds(picture, tile) && tile.width <= most.width && tile.height <= most.height)
      );
    }),
  );
});

it('extends a picture along one side, to about the shape that is asked for', () => {
  fc.assert(
    fc.property(size(200, 5000), side(20, 500), (picture, hundredths) => {
      const { width, height } = canvasFor(picture, { aspect: hundredths / 100 });
      expect(Math.min(width - picture.width, height - picture.height)).toBe(0);
      expect(Math.abs(Math.log(width / height / (hundredths / 100)))).toBeLessThan(0.012);
    }),
  );
});
