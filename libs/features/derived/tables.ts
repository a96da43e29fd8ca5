import { erasedUserId, ofUser, partOf, sql, type Tables } from '#platform';

export const derivedTables: Tables = {
  // A derived file stays for as long as another user's asset shares its file, but without the words that asked for it.
  derived_file: {
    ...partOf('stored_file', 'a URL makes it again from the file'),
    user: (user) => [
      sql`UPDATE derived_file SET user_id = ${erasedUserId}, input = input #- '{step,text}' WHERE ${ofUser(user)}`,
    ],
  },
};
