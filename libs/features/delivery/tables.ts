import { organizationWide, partOf, type Tables } from '#platform';

export const deliveryTables: Tables = {
  transformation: organizationWide,
  background: partOf('asset', 'it belongs to the organization'),
  stored_render: partOf('stored_file', 'a URL makes it again from the file'),
};
