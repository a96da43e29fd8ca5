import { z } from 'zod';
import { sql, type Sql } from '../database/sql.js';

export const pageNumber = z.coerce.number().int().min(1).max(1e9).default(1);

export const paginationSchema = z.object({ page: z.int(), limit: z.int(), total: z.int() });

export function pageOf({ page, limit }: { page: number; limit: number }): Sql {
  return sql`LIMIT ${limit} OFFSET ${(page - 1) * limit}`;
}
