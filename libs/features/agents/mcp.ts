import type { FastifyReply } from 'fastify';
import { Injectable } from '@nestjs/common';
import { RateLimits, Settings, version } from '#platform';
import type { Caller } from '#tenants';
import { ToolRegistry } from './tool-registry.js';
import { tools } from './tools.js';

/** MCP over Streamable HTTP. It keeps no session, so any replica can take any request. */
@Injectable()
export class Mcp {
  constructor(
    private readonly settings: Settings,
    private readonly registry: ToolRegistry,
    private readonly limits: RateLimits,
  ) {}

  async handle(caller: Caller, reply: FastifyReply): Promise<void> {
    const limit = this.settings.mcpRequestsPerMinute;
    const client = (!caller.isToken && caller.keyId) || `${caller.tenant}/${caller.userId}`;
    const { allowed, remaining, resetSeconds } = await this.limits.take(`mcp:${client}`, limit, 60);
    const response = reply
      .hijack()
      .raw.setHeader('x-ratelimit-limit', limit)
      .setHeader('x-ratelimit-remaining', remaining)
      .setHeader('x-ratelimit-reset', resetSeconds);
    if (!allowed) {
      response
        .writeHead(429, { 'content-type': 'application/json', 'retry-after': String(resetSeconds) })
        .end(JSON.stringify({ message: `The limit is ${limit} requests a minute` }));
      return;
    }

    // Imported on first use, as most deployments have no agent.
    const [{ McpServer }, { StreamableHTTPServerTransport }] = await Promise.all([
      import('@modelcontextprotocol/sdk/server/mcp.js'),
      import('@modelcontextprotocol/sdk/server/streamableHttp.js'),
    ]);
    const server = new McpServer({ name: 'safelight', version });
    for (const [name, tool] of Object.entries(tools)) {
      const annotations = {
        readOnlyHint: tool.effect === 'reads',
        destructiveHint: tool.effect === 'destroys',
        openWorldHint: name === 'trigger_url_ingest',
      };
      server.registerTool(
        name,
        { description: tool.description, inputSchema: tool.input, annotations },
        async (input) => {
          const outcome = await this.registry.use(tool, caller, input);
          if ('error' in outcome) return { isError: true, content: [{ type: 'text', text: outcome.error }] };
          const { thumbnail: data, ...result } = outcome.result;
          const pictures = data ? [{ type: 'image' as const, data, mimeType: 'image/webp' }] : [];
          return { content: [{ type: 'text', text: JSON.stringify(result) }, ...pictures] };
        },
      );
    }
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
    response.on('close', () => void server.close());
    await server.connect(transport);
    await transport.handleRequest(reply.request.raw, response, reply.request.body);
  }
}
