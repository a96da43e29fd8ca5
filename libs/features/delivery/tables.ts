import { erasedUserId, ofUser, organizationWide, partOf, sql, type Tables } from '#platform';

const madeFromFile = partOf('stored_file', 'a URL makes it again from the file');

export const deliveryTables: Tables = {
  transformation: organizationWide,
  background: partOf('asset', 'it belongs to the organization'),
  // An edit stays for as long as another user's asset shares its file, but without the words that asked for it.
  edit: {
    ...madeFromFile,
    user: (user) => [
      sql`UPDATE edit SET user_id = ${erasedUserId}, recipe = recipe #- '{step,text}' WHERE ${ofUser(user)}`,
    ],
  },
  stored_render: madeFromFile,
  transcode: madeFromFile,
};
