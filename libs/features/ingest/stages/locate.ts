import { Injectable } from '@nestjs/common';
import type { Asset } from '#assets';
import { placeAt } from '#exif';
import { JobRegistry } from '#jobs';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

@Injectable()
export class Locate implements Stage {
  constructor(handlers: JobRegistry) {
    handlers.onRpc('places.lookUp', (position) => Promise.resolve({ place: placeAt(position) ?? null }));
  }

  run({ asset: { location } }: StageContext): Promise<StageResult> {
    if (!location || !placeAt(location)) return Promise.resolve({ skipped: 'there is no town within 100 km' });
    // From the position as it is then, since the tenant may be changing it.
    const placeOf = ({ location }: Asset): string | null => (location && placeAt(location)) ?? null;
    return Promise.resolve({ save: (_, current) => Promise.resolve({ locationString: placeOf(current) }) });
  }
}
