import { Injectable } from '@nestjs/common';
import { ZodError } from 'zod';
import { Invalid, log, Refusal, Unavailable } from '#platform';
import { assertOpenTo, assertScopeFor, AuditLog, policy, type Caller } from '#tenants';
import { AgentServices } from './agent-services.js';
import type { Tool } from './tools.js';

@Injectable()
export class ToolRegistry {
  constructor(
    private readonly services: AgentServices,
    private readonly audit: AuditLog,
  ) {}

  /** Runs a tool for the end user that the caller names, or with none, for the whole tenant. */
  async use(
    tool: Tool,
    caller: Caller,
    input: unknown,
  ): Promise<{ result: { thumbnail?: string } } | { error: string }> {
    const confinedTo = caller.personal || caller.userId === 'system' ? undefined : caller.userId;
    try {
      const rule = policy[tool.route];
      if (!rule) throw new Error(`${tool.route} is not in the access policy`);
      assertScopeFor(caller, rule);
      assertOpenTo(caller, rule);
      const args = tool.input.parse(input);
      const confined = { ...caller, confinedTo };
      const result: { id?: string; thumbnail?: string } = await tool.run(this.services, confined, args);
      if (rule.audit) await this.audit.record(caller, rule.audit, result.id);
      return { result };
    } catch (error) {
      if (error instanceof ZodError) return { error: new Invalid(error.issues).message };
      if (error instanceof Refusal || error instanceof Unavailable) return { error: error.message };
      log.error({ err: error }, 'a tool failed');
      return { error: 'Internal server error' };
    }
  }
}
