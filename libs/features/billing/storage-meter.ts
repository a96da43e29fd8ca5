import { Injectable } from '@nestjs/common';
import { storedOriginals } from '#assets';
import { JobRegistry } from '#jobs';
import { Database, sql, type TenantId } from '#platform';
import { tenantDirectory } from '#tenants';
import { Ledger, type Charge } from './ledger.js';

/** Once in each day of UTC, charges each end user that day's share of a month for the originals that they hold. */
@Injectable()
export class StorageMeter {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    handlers: JobRegistry,
  ) {
    handlers.onSchedule('storage.meter', 3600, () => this.meter(new Date()));
  }

  private async meter(now: Date): Promise<void> {
    const day = now.toISOString().slice(0, 10);
    const daysInMonth = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + 1, 0)).getUTCDate();
    const due = await this.database.rows<{ id: TenantId }>(sql`
      SELECT id FROM ${tenantDirectory} WHERE erased_at IS NULL
        AND NOT EXISTS (SELECT FROM usage_entry WHERE tenant_id = tenant.id AND type = 'storage_month' AND once = ${`${day}/0`})`);
    for (const { id: tenant } of due) {
      // A file that several assets share counts once, for its first owner. So does one in the trash, or one that was replaced.
      const users = await this.database.rows<{ userId: string; bytes: number }>(sql`
        SELECT user_id, sum(size)::bigint AS bytes
        FROM (SELECT DISTINCT ON (file_id) user_id, size FROM ${storedOriginals(tenant)} ORDER BY file_id, created_at) file
        GROUP BY user_id ORDER BY user_id`);
      const charges = users.map(({ userId, bytes }, at): Charge => {
        const quantity = bytes / 1024 ** 3 / daysInMonth;
        return { tenant, userId, type: 'storage_month', quantity, once: `${day}/${at}` };
      });
      if (charges.length > 0) await this.ledger.enter(this.database, charges);
    }
  }
}
