import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { futureTime, plainText } from '#platform';
import type { Caller } from '#tenants';

export const expirySchema = futureTime.describe('When the asset is deleted for good.');

const on = z.boolean().default(true);
const off = z.boolean().default(false);

export const ingestConfigSchema = z.object({
  auto_tag: on.describe('Labels, style, faces, and text in pictures and scans.'),
  auto_summarize: on.describe('Summaries and transcripts.'),
  quality_metrics: on.describe('Sharpness and exposure, and `faceDetails`.'),
  antivirus_scan: on.describe('Scan for malware.'),
  content_moderation: off.describe('Hold a file with an unsafe picture, frame, page or cover for review.'),
  remove_background: off.describe('Make the cutout now, not at its first use.'),
  adaptive_stream: off.describe('Make an HLS stream of a video.'),
  location_lookup: on.describe('Name the place at the GPS position.'),
  expires_at: expirySchema.nullish(),
  vectorize: on.describe('Embed the picture, for `ai` search and similar assets.'),
  priority: z
    .enum(['interactive', 'bulk'])
    .optional()
    .describe("An uploader's latest file goes ahead of their earlier ones, unless it is `bulk`."),
  render_on_upload: plainText.max(8000).optional().describe('Renders to make at once, such as `w=300&q=80; w=800`.'),
});

export type IngestConfig = z.output<typeof ingestConfigSchema> & {
  /** Its sender wanted a new asset, even of bytes that are known. */
  deduplicate?: false;
  /** It is matched, and its faces are grouped, only with its own end user's files. */
  byUser?: true;
  /** Of its upload preset. Only a probe can tell whether a container holds video. */
  allowedTypes?: string[];
  /** The users who sent the same bytes during its ingest, and are yet to hear how that ended. */
  repeatedBy?: string[];
};

/** `uploader` is given for an upload, and not for a preset. */
type ConfigCheck = (config: IngestConfig, uploader?: Caller) => Promise<void>;

/** Checks of a `config` that only the feature which carries it out can make. Each throws a `Refusal`. */
@Injectable()
export class ConfigChecks {
  private readonly checks: ConfigCheck[] = [];

  add(check: ConfigCheck): void {
    this.checks.push(check);
  }

  async run(config: IngestConfig, uploader?: Caller): Promise<void> {
    for (const check of this.checks) await check(config, uploader);
  }
}
