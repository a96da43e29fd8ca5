import { Injectable } from '@nestjs/common';
import type { ServedAsset } from '#assets';
import { pictureUsage, type Payer } from '#billing';
import { DerivedFiles, type Recipe } from '#derived';
import type { Picture } from '#imaging';
import { JobStatuses } from '#jobs';
import { Database, Settings } from '#platform';
import { assertProvider } from '../provider/provider.js';
import { recipesFor, type EditRequest } from './edit-recipes.js';

/** The type of an edit's statuses, whose subject is its digest. */
export const editTask = 'generative_edit';

/** For a pool that is at zero to wake. */
const wakeSeconds = 60;

const ownerOf = ({ tenantId, userId }: ServedAsset): Payer => ({ tenant: tenantId, userId });

/** Generative edits, as derived files. Each is charged once, and kept for as long as its file is. */
@Injectable()
export class GenerativeEdits {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly derived: DerivedFiles,
    private readonly statuses: JobStatuses,
  ) {}

  /** The last edit that a request needs, with the earlier ones as its ancestors. None if it asks for no edit. */
  recipeFor(asset: ServedAsset, request: EditRequest): Recipe | undefined {
    let recipe: Recipe | undefined;
    for (const input of recipesFor(asset, request))
      recipe = {
        kind: 'edit',
        digest: input.digest,
        input,
        parent: recipe,
        queue: 'generation',
        price: [pictureUsage(input.step.tier, input.digest)],
        admit: () => assertProvider(this.settings),
        wait: {
          seconds: this.settings.maxGenerationSeconds + wakeSeconds,
          message: 'The edit is still being made. Ask again, or add async=true',
          retryAfterSeconds: 10,
        },
      };
    return recipe;
  }

  /** Throws if the request's edits could not be ordered, and starts nothing. */
  async check(asset: ServedAsset, request: EditRequest): Promise<void> {
    const recipe = this.recipeFor(asset, request);
    if (recipe) await this.derived.check(asset, recipe, ownerOf(asset));
  }

  async ensure(asset: ServedAsset, recipe: Recipe): Promise<Picture> {
    const { picture } = await this.derived.ensure(asset, recipe, ownerOf(asset));
    if (!picture) throw new Error(`the edit ${recipe.digest} is stored with no picture`);
    return picture;
  }

  /** Orders the request's edits, and gives the id of a status. Once that is completed, it shows `url`. */
  submit(asset: ServedAsset, request: EditRequest, url: string): Promise<number> {
    const { id: assetId, tenantId: tenant } = asset;
    const recipe = this.recipeFor(asset, request);
    return this.database.transaction(async (tx) => {
      const isReady = !recipe || (await this.derived.order(tx, asset, recipe, ownerOf(asset)));
      const taskId = await this.statuses.create(tx, tenant, editTask, recipe?.digest ?? '', { assetId, url });
      if (isReady) await this.statuses.mark(tx, tenant, taskId, 'completed');
      return taskId;
    });
  }
}
