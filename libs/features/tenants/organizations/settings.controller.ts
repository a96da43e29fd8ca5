import { Body, Controller, Get, Patch } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Documented } from '#platform';
import { Caller } from '../caller.js';
import { Tenants } from '../tenants.js';
import { UrlSecrets, urlSecretsSchema } from './url-secrets.js';

const origin = z
  .string()
  .max(300)
  .toLowerCase()
  .regex(/^[a-z][\w+.-]*:\/\/[\w.:[\]-]+\/?$/, 'must be an origin, such as https://app.example.com')
  // As a browser sends it: with no slash, and no port that goes without saying.
  .overwrite((given) => (/^https?:/.test(given) ? URL.parse(given)?.origin : undefined) ?? given.replace(/\/$/, ''));

const settingsSchema = z.object({
  allowedOrigins: z
    .array(origin)
    .max(100)
    .nullable()
    .describe('The pages that may call from a browser. Null or an empty list is any.'),
  deduplicate: z.enum(['organization', 'user']).describe("Whose files an upload's bytes are matched with."),
  unsignedTransformations: z
    .enum(['any', 'named'])
    .describe('With `named`, an unsigned URL may hold only `t`, `w`, `dpr`, `fmt` and `v`.'),
});
const shownSchema = settingsSchema.extend({ slug: z.string().describe('Names the organization in path URLs.') });
const patchSchema = settingsSchema.extend(urlSecretsSchema.shape).partial();
type ShownSettings = z.output<typeof shownSchema>;

@ApiTags('Account')
@Controller('v1/account/settings')
export class SettingsController {
  constructor(
    private readonly tenants: Tenants,
    private readonly secrets: UrlSecrets,
  ) {}

  @Get()
  @Documented("Get the organization's settings", { 200: shownSchema })
  async get(@Caller() caller: Caller): Promise<ShownSettings> {
    return shownSchema.parse(await this.tenants.find(caller.tenant));
  }

  @Patch()
  @Documented("Change the organization's settings", { 200: shownSchema })
  async edit(
    @Caller() caller: Caller,
    @Body({ schema: patchSchema }) patch: z.output<typeof patchSchema>,
  ): Promise<ShownSettings> {
    const secrets = urlSecretsSchema.partial().parse(patch);
    const tenant = Object.keys(secrets).length > 0 ? await this.tenants.find(caller.tenant) : undefined;
    const urlSecrets = tenant && (await this.secrets.changed(tenant, secrets));
    return shownSchema.parse(
      await this.tenants.set(caller.tenant, { ...settingsSchema.partial().parse(patch), urlSecrets }),
    );
  }
}
