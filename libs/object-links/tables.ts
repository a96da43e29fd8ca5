import { deploymentWide, type Tables } from '#platform';

export const objectLinksTables: Tables = { link_secret: deploymentWide };
