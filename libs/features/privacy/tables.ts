import { assetsTables } from '#assets';
import { billingTables } from '#billing';
import { damTables } from '#dam';
import { deliveryTables } from '#delivery';
import { derivedTables } from '#derived';
import { dialectsTables } from '#dialects';
import { eventsTables } from '#events';
import { facesTables } from '#faces';
import { jobsTables } from '#jobs';
import { platformTables, type Tables } from '#platform';
import { searchTables } from '#search';
import { sourcesTables } from '#sources';
import { tenantsTables } from '#tenants';
import { uploadTables } from '#upload';
import { vectorsTables } from '#vectors';

/** The rules of every table, in the order in which they are applied. The totals of `billing` and `platform` count the others, so they are last. */
export const tables: Tables = {
  ...assetsTables,
  ...damTables,
  ...deliveryTables,
  ...derivedTables,
  ...dialectsTables,
  ...eventsTables,
  ...facesTables,
  ...searchTables,
  ...sourcesTables,
  ...vectorsTables,
  ...tenantsTables,
  ...uploadTables,
  ...billingTables,
  ...jobsTables,
  ...platformTables,
};
