import { z } from 'zod';
import { fileNameSchema, listQuerySchema, metadataSchema, patchSchema, tagsSchema } from '#assets';
import { groupInputSchema, relationshipInputSchema } from '#dam';
import { generateSchema } from '#generation';
import { BadInput } from '#platform';
import { searchBodySchema, searchFiltersSchema } from '#search';
import { ticketSchema, type Caller } from '#tenants';
import { uploadFieldsSchema } from '#upload';
import type { AgentServices } from './agent-services.js';
import { brief, detailed } from './briefs.js';

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  /** The route that does the same, by whose rule it is allowed and audited. */
  route: string;
  description: string;
  effect: 'reads' | 'adds' | 'destroys';
  input: Input;
  /** A `thumbnail` in the result is a WebP in base64. */
  run: (services: AgentServices, caller: Caller, input: z.output<Input>) => Promise<object>;
}

const tool = <Input extends z.ZodObject>(definition: Tool<Input>): Tool => definition;

const assetId = z.string().describe('The id of an asset.');
const ofAsset = z.object({ assetId });
const limit = z.int().min(1).max(50).default(10);
const page = z.int().min(1).max(1e6).default(1);
const annotations = {
  path: uploadFieldsSchema.shape.path,
  tags: tagsSchema.optional(),
  metadata: metadataSchema.optional(),
  config: uploadFieldsSchema.shape.config.optional(),
  requiresSignature: uploadFieldsSchema.shape.requiresSignature,
  deduplicate: uploadFieldsSchema.shape.deduplicate,
};
const submission = (fields: object): z.output<typeof uploadFieldsSchema> & { ephemeral: false } => ({
  ...uploadFieldsSchema.parse(fields),
  ephemeral: false,
});

/** What an agent can do, by MCP or by A2A. Every id passes through `own`, which keeps a session to its end user's assets. */
export const tools = {
  search_assets: tool({
    route: 'POST /v1/search',
    description:
      'Find photos, videos, recordings and documents. `ai` mode finds by meaning ("a dog on a beach last week"); `standard` by keyword. A hit in a video or a document says where.',
    effect: 'reads',
    input: z.object({
      query: z.string().max(1000).default(''),
      mode: z.enum(['ai', 'standard']).default('ai'),
      filters: searchFiltersSchema,
      limit,
      page,
    }),
    run: async ({ search }, caller, { limit, page, ...body }) => {
      const { results, pagination } = await search.find(caller, searchBodySchema.parse(body), { limit, page });
      return {
        total: pagination.total,
        results: await Array.fromAsync(results, (hit) => ({
          ...brief(hit),
          score: Number(hit.score.toFixed(2)),
          moments: hit.moments?.slice(0, 3),
        })),
      };
    },
  }),
  get_asset: tool({
    route: 'GET /v1/assets/:id',
    description:
      'Get what is known of an asset: its status, summary, labels, people, place and text. With `thumbnail`, also a small picture of it to look at.',
    effect: 'reads',
    input: ofAsset.extend({ thumbnail: z.boolean().default(false) }),
    run: async (services, caller, input) => {
      const record = await services.library.get(caller, await services.own(caller, input.assetId));
      return {
        ...detailed(record),
        ...(input.thumbnail &&
          (await services.rpc.ask('render', 'render.thumbnail', { tenant: caller.tenant, assetId: record.id }, 30))),
      };
    },
  }),
  list_recent_assets: tool({
    route: 'GET /v1/assets',
    description: 'List assets, newest first.',
    effect: 'reads',
    input: z.object({
      limit,
      page,
      tag: z.string().optional(),
      path: z.string().optional(),
      folder: z.string().optional(),
      userId: z.string().optional().describe("Only this end user's."),
      type: z.string().optional().describe('The start of a MIME type, such as `image/`.'),
    }),
    run: async ({ library }, caller, input) => {
      const { data, pagination } = await library.list(caller, listQuerySchema.parse(input));
      return { total: pagination.total, assets: await Array.fromAsync(data, brief) };
    },
  }),
  upload_asset: tool({
    route: 'POST /v1/assets',
    description:
      'Store a small file, up to about 1.5 MB, from its bytes. For a larger one use trigger_url_ingest. Analysis goes on in the background: get_asset shows its status.',
    effect: 'adds',
    input: z.object({
      filename: fileNameSchema,
      contentBase64: z.string().describe('The bytes, in base64.'),
      mimeType: z.string().optional(),
      ...annotations,
    }),
    run: async ({ uploads }, caller, { filename, contentBase64, mimeType, ...fields }) => {
      const encoded = contentBase64.replace(/^data:[^,]*,/, '');
      if (/[^\w+/=\s-]/.test(encoded)) throw new BadInput('contentBase64 must be base64');
      const about = { name: filename, declaredType: mimeType };
      const { body } = await uploads.acceptBytes(caller, submission(fields), about, Buffer.from(encoded, 'base64'));
      return body;
    },
  }),
  trigger_url_ingest: tool({
    route: 'POST /v1/assets',
    description:
      'Fetch a public http or https URL, and store it as an asset. It goes on in the background: get_asset shows its status.',
    effect: 'adds',
    input: z.object({ url: z.string(), originalName: fileNameSchema.optional(), ...annotations }),
    run: async ({ uploads }, caller, fields) => (await uploads.submit(caller, submission(fields))).body,
  }),
  update_asset: tool({
    route: 'PATCH /v1/assets/:id',
    description:
      'Set the title, name, path, focal point, capture date or position, add or remove tags, merge metadata, or make the asset private.',
    effect: 'destroys',
    input: ofAsset.extend(
      patchSchema.pick({
        title: true,
        tags: true,
        metadata: true,
        originalName: true,
        path: true,
        focalPoint: true,
        captureDate: true,
        location: true,
        requiresSignature: true,
      }).shape,
    ),
    run: async (services, caller, input) =>
      services.edits.apply(caller, await services.own(caller, input.assetId), input),
  }),
  delete_asset: tool({
    route: 'DELETE /v1/assets/:id',
    description: 'Move an asset to the trash, where it stays for 30 days. `force` deletes it for good.',
    effect: 'destroys',
    input: ofAsset.extend({ force: z.boolean().default(false) }),
    run: async (services, caller, input) =>
      services.trash.delete(caller, await services.own(caller, input.assetId), input.force),
  }),
  reanalyze_asset: tool({
    route: 'POST /v1/assets/:id/analyze',
    description: 'Run the whole analysis again. It is charged, and the faces lose their names.',
    effect: 'destroys',
    input: ofAsset,
    run: async (services, caller, input) =>
      services.reanalysis.analyze(caller, await services.own(caller, input.assetId), {}),
  }),
  summarize_asset: tool({
    route: 'POST /v1/assets/:id/summarize',
    description: 'Get the summary of an asset. If it has none, analysis is started: ask again later.',
    effect: 'adds',
    input: ofAsset,
    run: async (services, caller, input) =>
      services.reanalysis.summarize(caller, await services.own(caller, input.assetId)),
  }),
  get_rendered_asset_url: tool({
    route: 'POST /v1/assets/:id/sign-delivery',
    description:
      'Get a URL of a picture, a page or a frame in any size and format. Where it has to be signed, it lasts a day.',
    effect: 'reads',
    input: ofAsset.extend({
      params: z
        .record(z.string(), z.unknown())
        .default({})
        .describe(
          'Such as {"w":600,"h":400,"fmt":"webp"}. Also fit, pos, crop, q, rot, blur, gray, txt, bg_rem, page, time, t, and the charged edits mimi, mimi_bg, gen_rem, gen_fill, upscale.',
        ),
    }),
    run: async (services, caller, input) => ({
      url: await services.redirects.forAgent(caller, await services.own(caller, input.assetId), input.params),
    }),
  }),
  generate_asset: tool({
    route: 'POST /v1/assets/generate',
    description: 'Make a picture from a description, and store it as an asset. It is charged, and may take a minute.',
    effect: 'adds',
    input: generateSchema,
    run: ({ generations }, caller, input) => generations.generate(caller, input),
  }),
  moderate_asset: tool({
    route: 'POST /v1/assets/:id/moderation',
    description: 'Approve or reject an asset that is held for review. A rejection is for good.',
    effect: 'destroys',
    input: ofAsset.extend({ action: z.enum(['approve', 'reject']) }),
    run: async (services, caller, input) =>
      brief((await services.review.decide(caller, await services.own(caller, input.assetId), input)).asset),
  }),
  create_dam_group: tool({
    route: 'POST /v1/dam/groups',
    description: 'Make a named group, such as an album, with any assets in it.',
    effect: 'adds',
    input: groupInputSchema.extend({ assetIds: z.array(assetId).max(200).default([]) }),
    run: async (services, caller, input) => {
      const ids = await Promise.all(input.assetIds.map((id) => services.own(caller, id)));
      return services.groups.addAssets(caller, (await services.groups.create(caller, input)).id, ids);
    },
  }),
  link_assets: tool({
    route: 'POST /v1/dam/relationships',
    description: 'Record that one asset relates to another, such as that it REPLACES it.',
    effect: 'adds',
    input: relationshipInputSchema,
    run: async (services, caller, input) => {
      for (const id of [input.sourceAssetId, input.targetAssetId]) await services.own(caller, id);
      return services.relationships.add(caller.tenant, input);
    },
  }),
  escalate_to_support: tool({
    route: 'POST /v1/support/escalate',
    description: 'Write to the people who run this service.',
    effect: 'adds',
    input: ticketSchema,
    run: ({ support }, caller, ticket) => support.escalate(caller, ticket),
  }),
};
