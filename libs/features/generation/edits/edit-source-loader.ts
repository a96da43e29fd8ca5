import { Injectable } from '@nestjs/common';
import { assertReleased, Assets, fileKeys, type Asset } from '#assets';
import { Cutouts } from '#derived';
import {
  areaOf,
  cropped,
  decodePixels,
  findContent,
  load,
  maxEditPixels,
  pictureMatte,
  rectangleMatte,
  type Matte,
  type Pixels,
  type Rectangle,
} from '#imaging';
import { BadInput, ObjectStore } from '#platform';
import type { EditRecipe } from './edit-recipes.js';

/** What an edit starts from, and its masks in the same pixels. */
export interface EditSource {
  pixels: Pixels;
  mask: (given: Rectangle | string) => Promise<Matte>;
  subject: () => Promise<Matte>;
}

@Injectable()
export class EditSourceLoader {
  constructor(
    private readonly objects: ObjectStore,
    private readonly assets: Assets,
    private readonly cutouts: Cutouts,
  ) {}

  async of(asset: Asset, { parent, frame }: EditRecipe): Promise<EditSource> {
    const { picture, tenantId: tenant } = asset;
    if (!picture) throw new BadInput('The asset is not a picture');
    const keys = fileKeys(asset);
    const source = await this.decode(asset);
    const area = areaOf(picture, [frame.trim && (await findContent(source, picture)), frame.region]);

    const scaled = (part: Rectangle, scale: number): Rectangle => ({
      left: Math.floor(part.left * scale),
      top: Math.floor(part.top * scale),
      width: Math.max(1, Math.floor(part.width * scale)),
      height: Math.max(1, Math.floor(part.height * scale)),
    });
    const pixels = parent
      ? await decodePixels(await this.objects.read(keys.edit(parent)))
      : await cropped(source, scaled(area, Math.min(source.width / picture.width, source.height / picture.height)));

    // Masks are given for the whole source, and an earlier step may have changed the resolution.
    const scale = pixels.width / area.width;
    const { width, height } = pixels;
    const window = { ...scaled(area, scale), width, height };
    const whole = {
      width: Math.max(window.left + width, Math.round(picture.width * scale)),
      height: Math.max(window.top + height, Math.round(picture.height * scale)),
    };
    return {
      pixels,
      mask: async (given) =>
        typeof given === 'string'
          ? pictureMatte(await this.decode(assertReleased(await this.assets.find(tenant, given))), whole, window)
          : rectangleMatte(
              pixels,
              scaled({ ...given, left: given.left - area.left, top: given.top - area.top }, scale),
            ),
      subject: async () => {
        const key = await this.cutouts.keyOf(asset, { tenant, userId: asset.userId });
        return pictureMatte(await decodePixels(await this.objects.read(key)), whole, window);
      },
    };
  }

  private decode(asset: Asset): Promise<Pixels> {
    const { picture } = asset;
    if (!picture) throw new BadInput('The mask is not a picture');
    const { width, height } = picture;
    const maxSide = Math.floor(Math.max(width, height) * Math.min(1, Math.sqrt(maxEditPixels / (width * height))));
    return this.objects.withFile(fileKeys(asset).original, async (path) =>
      decodePixels(await load(path, picture), maxSide),
    );
  }
}
