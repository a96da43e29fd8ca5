import { Injectable } from '@nestjs/common';
import { Database, sql, type Session, type Sql, type TenantId } from '#platform';

export interface JobStatus {
  id: number;
  type: string;
  status: 'queued' | 'active' | 'completed' | 'failed';
  result: unknown;
}

/** Any other text names no status. */
export const statusIdForm = /^\d{1,15}$/;

/** Work that a tenant can ask after. A job's own row goes when the job is done; this one stays for 30 days. */
@Injectable()
export class JobStatuses {
  constructor(private readonly database: Database) {}

  /** `subject` names what it works on. */
  async create(
    session: Session,
    tenant: TenantId,
    type: string,
    subject: string,
    result: object | null = null,
  ): Promise<number> {
    return session.value(sql`
      INSERT INTO task (tenant_id, type, subject, result) VALUES (${tenant}, ${type}, ${subject}, ${result}) RETURNING id`);
  }

  find(tenant: TenantId, id: number): Promise<JobStatus | undefined> {
    return this.database.row(sql`SELECT id, type, status, result FROM task WHERE tenant_id = ${tenant} AND id = ${id}`);
  }

  /** A status URL holds only the id. The caller checks its signature against the tenant that is found. */
  findForSignedUrl(id: number): Promise<(JobStatus & { tenantId: TenantId }) | undefined> {
    return this.database.row(sql`SELECT id, tenant_id, type, status, result FROM task WHERE id = ${id}`);
  }

  /** The newest that has not ended. */
  async openFor(session: Session, tenant: TenantId, type: string, subject: string): Promise<number | undefined> {
    const [id] = await session.column<number>(sql`
      SELECT id FROM task WHERE tenant_id = ${tenant} AND type = ${type} AND subject = ${subject} AND status IN ('queued', 'active') ORDER BY id DESC LIMIT 1`);
    return id;
  }

  /** False if it has ended, in which case it stays as it is. */
  mark(session: Session, tenant: TenantId, id: number, status: JobStatus['status'], result?: object): Promise<boolean> {
    return change(session, sql`tenant_id = ${tenant} AND id = ${id}`, status, result);
  }

  /** Marks all that are open on one subject. */
  markAll(
    session: Session,
    tenant: TenantId,
    type: string,
    subject: string,
    status: JobStatus['status'],
    result?: object,
  ): Promise<boolean> {
    return change(session, sql`tenant_id = ${tenant} AND type = ${type} AND subject = ${subject}`, status, result);
  }
}

function change(session: Session, which: Sql, status: JobStatus['status'], result?: object): Promise<boolean> {
  return session.exists(sql`
    UPDATE task SET status = ${status}, result = coalesce(${result ?? null}, result)
    WHERE ${which} AND status IN ('queued', 'active') RETURNING id`);
}
