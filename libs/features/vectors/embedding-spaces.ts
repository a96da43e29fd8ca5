import { Injectable } from '@nestjs/common';
import {
  defaultPictureModel,
  passageModel,
  pictureModel,
  type EmbeddingModel,
  type PictureModel,
} from '#inference/models';
import { Database, raw, Settings, sql, type Session, type Sql } from '#platform';

export const spaceKinds = ['picture', 'passage'] as const;
export type SpaceKind = (typeof spaceKinds)[number];

/** Which model's vectors are searched, and during a change of model, which are being made or are left to drop. */
export interface SpaceState {
  active: string;
  building: string | null;
  retired: string | null;
  changedAt: Date;
}

const memoryMs = 1000;
const tableOf = (kind: SpaceKind): Sql => raw(`${kind}_space`);

/** There is none until a worker has started. */
export const readSpaceState = (session: Session, kind: SpaceKind): Promise<SpaceState | undefined> =>
  session.row(sql`SELECT active, building, retired, changed_at FROM ${tableOf(kind)}`);

/** The models whose vectors are searched. They are kept in PostgreSQL, so that all replicas change over together. */
@Injectable()
export class EmbeddingSpaces {
  private readonly known = new Map<SpaceKind, { name: string; until: number }>();

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
  ) {}

  async pictures(): Promise<PictureModel> {
    return pictureModel(this.settings, await this.active('picture'));
  }

  /** Turning the model off leaves its vectors for when it is turned on again. */
  async passages(): Promise<EmbeddingModel> {
    return passageModel(this.settings, this.settings.passageModel === 'none' ? 'none' : await this.active('passage'));
  }

  /** The model that the settings ask for, if they ask for one. */
  wanted(kind: SpaceKind): string | undefined {
    const { embeddingModel, passageModel: passages } = this.settings;
    return kind === 'picture' ? embeddingModel : passages === 'none' ? undefined : passages;
  }

  /** The picture models that a worker loads before its first job. PostgreSQL may not be up yet to name the one in use. */
  async neededAtStart(): Promise<string[]> {
    const names = [this.wanted('picture'), await this.active('picture').catch(() => undefined)];
    return [...new Set(names)].filter((name) => name !== undefined);
  }

  /** The names of all whose vectors are searched. */
  async searched(): Promise<string[]> {
    return [await this.active('picture'), await this.active('passage'), this.settings.faceRecognitionModel];
  }

  async state(kind: SpaceKind): Promise<SpaceState> {
    const state = await readSpaceState(this.database, kind);
    if (state) return state;
    const first = this.wanted(kind) ?? (kind === 'picture' ? defaultPictureModel : 'none');
    await this.database.rows(sql`INSERT INTO ${tableOf(kind)} (active) VALUES (${first}) ON CONFLICT DO NOTHING`);
    return this.state(kind);
  }

  async change(kind: SpaceKind, { active, building, retired }: Omit<SpaceState, 'changedAt'>): Promise<void> {
    await this.database.rows(
      sql`UPDATE ${tableOf(kind)} SET active = ${active}, building = ${building}, retired = ${retired}, changed_at = now()`,
    );
  }

  /** As it was up to a second ago. */
  private async active(kind: SpaceKind): Promise<string> {
    const known = this.known.get(kind);
    if (known && known.until > Date.now()) return known.name;
    const { active: name } = await this.state(kind);
    this.known.set(kind, { name, until: Date.now() + memoryMs });
    return name;
  }
}
