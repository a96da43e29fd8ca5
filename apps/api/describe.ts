import type { INestApplication } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { DocumentBuilder, SwaggerModule, type OpenAPIObject, type SchemaObject } from '@nestjs/swagger';
import { loadSettings, PlatformModule, settingsSchema, version } from '#platform';
import { ruleFor } from '#tenants';
import { Api } from './api.module.js';
import { examples, jsonExamples } from './examples.js';

function accessOf(method: string, path: string): object {
  const { needs = 'any', tokens } = ruleFor(method.toUpperCase(), path.replace(/\{(\w+)\}/g, ':$1')) ?? {};
  const sentences = [
    needs === 'admin' ? 'It takes the admin key.' : needs !== 'any' && `A credential needs the scope \`${needs}\`.`,
    needs !== 'admin' && !tokens && "An end user's token cannot call it.",
  ];
  return { 'x-scope': needs, 'x-tokens': tokens, description: sentences.filter(Boolean).join(' ') || undefined };
}

function addExamples(
  { requestBody }: { requestBody?: { content: Partial<Record<string, { schema: SchemaObject }>> } },
  route: string,
): void {
  const fields = requestBody?.content['multipart/form-data']?.schema.properties ?? {};
  // In a form an object is JSON text. The reference would offer each of its properties as a field, and send them empty.
  for (const [name, schema] of Object.entries(fields))
    if ('type' in schema && schema.type === 'object')
      fields[name] = { anyOf: [{ type: 'string', description: 'As JSON.' }, schema] };
  for (const [type, content] of Object.entries(requestBody?.content ?? {}))
    Object.assign(content ?? {}, { example: (type === 'application/json' && jsonExamples[route]) || examples[route] });
}

export function documentOf(app: INestApplication, baseUrl: string): OpenAPIObject {
  const header = (name: string, description: string) =>
    ({ name, description, in: 'header', required: false, schema: { type: 'string' } }) as const;
  const outline = new DocumentBuilder()
    .setTitle('Safelight')
    .setDescription(
      'Upload a file, find it by meaning, deliver it in any shape. Any route may answer a token or a visitor that is past one of its bounds with 429 and `Retry-After`.',
    )
    .setVersion(version)
    .addServer(baseUrl)
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'API key' })
    .addSecurityRequirements('bearer')
    .addGlobalParameters(
      header('x-org-id', "If sent, it must be the credential's organization."),
      header('x-external-user-id', 'With an organization key, the end user who owns what is created.'),
    )
    .build();
  // Later releases add fields, so no answer is closed to them.
  const open = (key: string, value: unknown): unknown =>
    key === 'additionalProperties' && value === false ? undefined : value;
  const document = JSON.parse(JSON.stringify(SwaggerModule.createDocument(app, outline), open)) as OpenAPIObject;
  for (const [path, operations] of Object.entries(document.paths))
    for (const [method, operation] of Object.entries<object>(operations as Record<string, object>))
      addExamples(Object.assign(operation, accessOf(method, path)), `${method.toUpperCase()} ${path}`);
  return document;
}

/** The OpenAPI document, with no service running. In a preview, Nest makes no provider, so nothing connects. */
export async function describeApi(): Promise<OpenAPIObject> {
  const unused = {
    DATABASE_URL: 'postgres://none.invalid',
    VALKEY_URL: 'redis://none.invalid',
    S3_URL: 'http://none.invalid',
    MILVUS_URL: 'http://none.invalid',
    S3_ACCESS_KEY: '-',
    S3_SECRET_KEY: '-',
  };
  const env = Object.entries(unused).map(([name, value]) => [`SAFELIGHT_${name}`, value] as const);
  const settings = loadSettings(settingsSchema, Object.fromEntries(env));
  const root = { module: Api, imports: [PlatformModule.with(settings)] };
  const options = { preview: true, logger: false, abortOnError: false } as const;
  const app = await NestFactory.create(root, new FastifyAdapter(), options);
  return documentOf(app, settings.baseUrl);
}
