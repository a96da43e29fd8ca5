import { deploymentWide, type Tables } from '../database/table-rules.js';

export const objectLinksTables: Tables = { link_secret: deploymentWide };
