import { Injectable } from '@nestjs/common';
import { Outbox } from '#jobs';
import { BadInput, Database, type Acknowledgement } from '#platform';
import { ApiKeys, AuditLog, type Caller } from '#tenants';

@Injectable()
export class ErasureRequests {
  constructor(
    private readonly database: Database,
    private readonly keys: ApiKeys,
    private readonly audit: AuditLog,
    private readonly outbox: Outbox,
  ) {}

  /** Their tokens end at once, and a job does the rest. */
  async eraseUser(caller: Caller, userId: string): Promise<Acknowledgement> {
    const { tenant } = caller;
    if (userId === 'system')
      throw new BadInput("userId: `system` is no end user. It owns the organization's own assets");
    await this.database.transaction(async (tx) => {
      await this.keys.revokeTokensOf(tx, tenant, userId);
      await this.audit.record({ ...caller, userId }, 'user.erased', undefined, tx);
      await this.outbox.add(tx, tenant, { name: 'user.erase', payload: { userId } });
    });
    return { id: userId, message: "The user's data is being erased" };
  }
}
