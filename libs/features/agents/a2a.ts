import { randomUUID } from 'node:crypto';
import { AgentCard, Message, type Part } from '@a2a-js/sdk';
import {
  AgentEvent,
  DefaultRequestHandler,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  ServerCallContext,
  type AgentExecutor,
} from '@a2a-js/sdk/server';
import { Injectable } from '@nestjs/common';
import { Settings, version } from '#platform';
import type { Caller } from '#tenants';
import { ToolRegistry } from './tool-registry.js';
import { tools } from './tools.js';

const skills = ['search_assets', 'get_asset', 'upload_asset', 'trigger_url_ingest', 'get_rendered_asset_url'] as const;
const maxParts = 20;

/** What a part asks for: a file or its URL is stored, words are searched for, and data names a `skill` beside its input. */
function requestIn({ content, filename, mediaType }: Part): { skill?: unknown } & Record<string, unknown> {
  switch (content?.$case) {
    case 'raw': {
      const contentBase64 = Buffer.from(content.value).toString('base64');
      return { skill: 'upload_asset', filename: filename || 'untitled', mimeType: mediaType, contentBase64 };
    }
    case 'url':
      return { skill: 'trigger_url_ingest', url: content.value, originalName: filename || undefined };
    case 'text':
      return /^\s*https?:\/\/\S+\s*$/.test(content.value)
        ? { skill: 'trigger_url_ingest', url: content.value.trim() }
        : { skill: 'search_assets', query: content.value };
    default:
      return { ...(content?.value as object) };
  }
}

/** An A2A agent. It answers each message with one message, so it has no tasks to keep. */
@Injectable()
export class A2a {
  readonly card: object;

  constructor(
    { baseUrl }: Settings,
    private readonly registry: ToolRegistry,
  ) {
    this.card = {
      name: 'Safelight',
      version,
      description:
        'Stores media, finds it by meaning, and gives URLs of it in any shape. Send words to search, a file or a URL to store it, or data such as {"skill":"get_rendered_asset_url","assetId":"…","params":{"w":600}}.',
      supportedInterfaces: [{ url: `${baseUrl}/v1/a2a`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
      capabilities: { streaming: false, pushNotifications: false },
      securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
      securityRequirements: [{ schemes: { bearer: { list: [] } } }],
      defaultInputModes: ['text/plain', 'application/json', '*/*'],
      defaultOutputModes: ['application/json'],
      skills: skills.map((id) => ({
        id,
        name: id.replaceAll('_', ' '),
        description: tools[id].description,
        tags: ['media'],
      })),
    };
  }

  handle(caller: Caller, body: Record<string, unknown>): Promise<object> {
    const executor: AgentExecutor = {
      execute: async ({ userMessage, contextId }, bus) => {
        const given = userMessage.parts;
        // Words that come with a file or with data are a remark on it, not a search.
        const wanted = given.some(({ content }) => content?.$case !== 'text')
          ? given.filter(({ content }) => content?.$case !== 'text')
          : given;
        const parts = [];
        for (const part of wanted.slice(0, maxParts)) parts.push({ data: await this.answer(caller, part) });
        if (wanted.length > maxParts)
          parts.push({ data: { error: `Only the first ${maxParts} parts were dealt with` } });
        bus.publish(
          AgentEvent.message(Message.fromJSON({ messageId: randomUUID(), contextId, role: 'ROLE_AGENT', parts })),
        );
        bus.finished();
      },
      cancelTask: () => Promise.resolve(),
    };
    const handler = new DefaultRequestHandler(AgentCard.fromJSON(this.card), new InMemoryTaskStore(), executor);
    return new JsonRpcTransportHandler(handler).handle(body, new ServerCallContext({ requestedVersion: '1.0' }));
  }

  private async answer(caller: Caller, part: Part): Promise<object> {
    const { skill: named, ...input } = requestIn(part);
    const skill = skills.find((id) => id === named);
    if (!skill) return { error: `skill must be one of ${skills.join(', ')}` };
    const outcome = await this.registry.use(tools[skill], caller, input);
    return 'error' in outcome ? outcome : outcome.result;
  }
}
