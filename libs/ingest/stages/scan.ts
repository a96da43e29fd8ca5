import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { fileKeys } from '#assets';
import type { Stage, StageContext, StageResult } from '#pipeline';
import { Health, log, ObjectStore, Settings } from '#platform';
import { scanWithClamd } from '../clamd.js';

const unconfigured = 'no scanner is configured: set SAFELIGHT_CLAMD_URL';

@Injectable()
export class Scan implements Stage {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    health: Health,
  ) {
    const { clamdUrl } = settings;
    if (clamdUrl) health.report('clamd', () => scanWithClamd(clamdUrl, Readable.from([Buffer.from('harmless')])));
    else log.warn(`Files are not scanned for malware, as ${unconfigured}`);
  }

  async run({ asset }: StageContext): Promise<StageResult> {
    const { clamdUrl, maxScanBytes } = this.settings;
    if (!clamdUrl) return { skipped: unconfigured };
    if (asset.size > maxScanBytes)
      return { skipped: `the file is too large to scan: the limit is ${maxScanBytes} bytes` };
    const { malware, limit } = await scanWithClamd(clamdUrl, this.objects.chunks(fileKeys(asset).original));
    if (malware) return { changes: { status: 'infected' }, failed: `Malware was found: ${malware}` };
    return limit ? { skipped: `the file is too large to scan: clamd says ${limit}` } : {};
  }
}
