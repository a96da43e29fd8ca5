import type { FastifyInstance } from 'fastify';
import { Module } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { AssetRoutesModule, AssetsModule } from '#assets';
import { DamModule } from '#dam';
import { DeliveryModule } from '#delivery';
import { GenerationModule } from '#generation';
import { AnalysisModule } from '#ingest';
import { SearchModule } from '#search';
import { TenantsModule } from '#tenants';
import { UploadModule } from '#upload';
import { A2a } from './a2a.js';
import { AgentServices } from './agent-services.js';
import { AgentsController } from './agents.controller.js';
import { Mcp } from './mcp.js';
import { ToolRegistry } from './tool-registry.js';

@Module({
  imports: [
    AnalysisModule,
    AssetsModule,
    DamModule,
    DeliveryModule,
    GenerationModule,
    AssetRoutesModule,
    SearchModule,
    TenantsModule,
    UploadModule,
  ],
  controllers: [AgentsController],
  providers: [A2a, Mcp, AgentServices, ToolRegistry],
})
export class AgentsModule {
  constructor({ httpAdapter }: HttpAdapterHost, { card }: A2a) {
    const server = httpAdapter.getInstance<FastifyInstance>();
    server.get('/.well-known/agent-card.json', () => card);
    // This is how MCP has a server say that it offers no stream and keeps no session.
    server.route({
      method: ['GET', 'DELETE'],
      url: '/v1/mcp',
      handler: (_, reply) => reply.code(405).header('allow', 'POST').send(),
    });
  }
}
