import { join } from 'node:path';
import pLimit from 'p-limit';
import { accessTypes, resourceTypes, stepsOf, type StepInfo } from '#dialects';
import { messageOf, withFolder } from '#platform';
import { ApiClient, type Target } from '../api-client.js';
import type { Failure } from '../find-files.js';
import type { CloudinaryAccount, ListedPreset, ListedResource } from './account.js';
import { annotationOf, Destination, keyOf, type Version } from './destination.js';

export interface Count {
  kind: string;
  /** At Cloudinary. */
  there: number;
  /** How many of those Safelight has at the end. */
  here: number;
}

export interface AccountReport {
  counts: Count[];
  copied: number;
  /** An earlier run has copied them. */
  unchanged: number;
  failures: Failure[];
  /** What was left out or changed on purpose, with how often. */
  notes: Map<string, number>;
}

/** Why a listed file is none of the account's originals, if it is not. */
function reasonToLeave({ type, placeholder, moderation_status: status }: ListedResource): string | undefined {
  if (!accessTypes.some((known) => known === type))
    return `left out, as they are of the type ${type}, which is fetched from elsewhere`;
  if (placeholder) return 'left out, as they are deleted';
  return status === 'rejected' ? 'left out, as moderation rejected them' : undefined;
}

/** We have no tokens and no dates of access, so a file that they guard must not become public. */
const isGuarded = ({ type, access_mode: mode, access_control: rules = [] }: ListedResource): boolean =>
  type === 'upload' && (mode === 'authenticated' || rules.length > 0);

/** Copies what a tenant lacks of an account. What it has is the only record, so a run goes on wherever the last one stopped. */
export class AccountImport {
  private readonly report: AccountReport = { counts: [], copied: 0, unchanged: 0, failures: [], notes: new Map() };

  private constructor(
    private readonly account: CloudinaryAccount,
    private readonly destination: Destination,
    private readonly parallel: number,
    private readonly onProgress: (report: AccountReport) => void,
  ) {}

  static async run(
    account: CloudinaryAccount,
    target: Target,
    parallel: number,
    onProgress: (report: AccountReport) => void,
  ): Promise<AccountReport> {
    const work = new AccountImport(account, await Destination.of(new ApiClient(target)), parallel, onProgress);
    for (const resourceType of resourceTypes) await work.copyFiles(resourceType);
    await work.copyTransformations();
    await work.copyPresets();
    return work.report;
  }

  private async copyFiles(resourceType: string): Promise<void> {
    const known = await this.destination.versions(resourceType);
    const wanted = new Map<string, number>();
    const publicTwins: ListedResource[] = [];
    const limit = pLimit(this.parallel);
    for await (const page of this.account.resources(resourceType)) {
      await limit.map(
        page.flatMap((listed) => this.asWanted(listed) ?? []),
        async ({ listed, resource }) => {
          wanted.set(keyOf(resource), resource.version);
          const publicTwin = { ...resource, type: 'upload' };
          if (resource.type !== 'upload' && known.get(keyOf(publicTwin))?.imported) publicTwins.push(publicTwin);
          await this.attempt(`${resourceType}/${keyOf(listed)}`, () =>
            this.update(listed, resource, known.get(keyOf(resource))),
          );
          this.onProgress(this.report);
        },
      );
    }
    for (const twin of publicTwins.filter((one) => !wanted.has(keyOf(one)))) {
      if (await this.attempt(`${resourceType}/${keyOf(twin)}`, () => this.destination.destroy(twin)))
        this.note('that are no longer public, whose public copy was moved to the trash');
    }
    const present = await this.destination.versions(resourceType);
    const here = [...wanted].filter(([key, version]) => (present.get(key)?.version ?? 0) >= version).length;
    this.report.counts.push({ kind: `${resourceType} files`, there: wanted.size, here });
  }

  private asWanted(listed: ListedResource): { listed: ListedResource; resource: ListedResource } | undefined {
    const reason = reasonToLeave(listed);
    const note =
      reason ?? (isGuarded(listed) ? 'copied as authenticated, as a token or a date guards them' : undefined);
    if (note) this.note(note);
    return reason ? undefined : { listed, resource: isGuarded(listed) ? { ...listed, type: 'authenticated' } : listed };
  }

  private note(text: string): void {
    this.report.notes.set(text, (this.report.notes.get(text) ?? 0) + 1);
  }

  private async update(listed: ListedResource, resource: ListedResource, known?: Version): Promise<void> {
    if (!known || known.version < resource.version) {
      await withFolder(async (folder) => {
        await this.account.download(listed, join(folder, 'original'));
        await this.destination.upload(resource, join(folder, 'original'));
      });
      this.report.copied++;
    } else if (known.bytes !== resource.bytes) {
      this.note('not copied, as Safelight has a newer file under their public id');
    } else {
      this.report.unchanged++;
      if (!known.imported || known.imported === annotationOf(resource).imported) return;
      await this.destination.annotate(resource);
      this.note('whose tags, context or names were brought up to date');
    }
  }

  /** One may use another, which has to be there first. */
  private async copyTransformations(): Promise<void> {
    const names = await this.account.transformationNames();
    const definitions = new Map<string, StepInfo[]>();
    for (const name of names)
      await this.attempt(`t_${name}`, async () => void definitions.set(name, await this.account.transformation(name)));
    let here = 0;
    const create = async (name: string): Promise<void> => {
      const info = definitions.get(name);
      if (!info) return;
      definitions.delete(name);
      for (const used of info.flatMap((step) => [step.transformation ?? []].flat().join('.').split('.')))
        await create(used);
      if (await this.attempt(`t_${name}`, () => this.destination.saveTransformation(name, stepsOf(info)))) here++;
    };
    for (const name of names) await create(name);
    this.report.counts.push({ kind: 'named transformations', there: names.length, here });
  }

  private async copyPresets(): Promise<void> {
    const presets = await this.account.presets();
    let here = 0;
    for (const preset of presets)
      if (
        await this.attempt(`upload preset ${preset.name}`, () =>
          this.destination.savePreset(preset.name, paramsOf(preset)),
        )
      )
        here++;
    this.report.counts.push({ kind: 'upload presets', there: presets.length, here });
  }

  private async attempt(path: string, work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      this.report.failures.push({ path, reason: messageOf(error) });
      return false;
    }
  }
}

/** A preset is listed with its transformations as objects, and created with them as text. */
function paramsOf({ name, unsigned, settings: { transformation, eager, ...settings } }: ListedPreset): object {
  const asText = (given: unknown): string => (typeof given === 'string' ? given : stepsOf([given as StepInfo].flat()));
  return {
    ...settings,
    name,
    unsigned,
    transformation: transformation && asText(transformation),
    eager: eager && [eager].flat().map(asText).join('|'),
  };
}
