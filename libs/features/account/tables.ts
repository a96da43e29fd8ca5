import { deleteOfTenant, deleteOfUser, ofUser, sql, type Tables } from '#platform';

export const accountTables: Tables = {
  ticket: {
    user: deleteOfUser,
    tenant: deleteOfTenant,
    export: {
      file: 'tickets.json',
      rows: (user) =>
        sql`SELECT id, subject, message, created_at FROM ticket WHERE ${ofUser(user)} ORDER BY created_at, id`,
    },
  },
};
