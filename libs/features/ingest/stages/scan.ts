import { Injectable } from '@nestjs/common';
import { Erasure } from '#assets';
import { Health, log, Settings, TimedOut } from '#platform';
import { Scanner } from '../antivirus/scanner.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

const unconfigured = 'no scanner is configured: set SAFELIGHT_CLAMD_URL';
const silent =
  'clamd does not say when a file is past its limits, so parts of an archive may be unscanned. Set AlertExceedsMax yes in clamd.conf';

@Injectable()
export class Scan implements Stage {
  private readonly scanner?: Scanner;

  constructor(
    private readonly settings: Settings,
    private readonly erasure: Erasure,
    health: Health,
  ) {
    const scanner = settings.clamdUrl ? new Scanner(settings.clamdUrl) : undefined;
    this.scanner = scanner;
    if (scanner) health.report('clamd', () => scanner.check());
    else log.warn(`Files are not scanned for malware, as ${unconfigured}`);
  }

  async run({ asset, inputs }: StageContext): Promise<StageResult> {
    const { scanner } = this;
    const { maxScanBytes } = this.settings;
    if (!scanner) return { skipped: unconfigured };
    if (asset.size > maxScanBytes)
      return { skipped: `the file is too large to scan: the limit is ${maxScanBytes} bytes` };
    const { malware, limit } = await scanner.scan(inputs.chunks(asset));
    if (malware)
      return {
        changes: { status: 'infected' },
        failed: `Malware was found: ${malware}`,
        save: async (tx) => {
          await this.erasure.blockFile(tx, asset, 'infected');
        },
      };
    if (!limit) return { note: (await scanner.reportsLimits()) ? undefined : silent };
    if (limit.endsWith('MaxScanTime')) throw new TimedOut(`The scan took too long: clamd says ${limit}`);
    if (await scanner.refusesSize(asset.size)) return { skipped: `the file is too large to scan: clamd says ${limit}` };
    // A small archive can be built to pass any limit, and so to hide what it holds.
    return { failed: `What the file holds could not all be scanned: clamd says ${limit}` };
  }
}
