/** The oldest release of each service that Safelight works with. Valkey gives the release of Redis that it matches. */
const oldest = { PostgreSQL: '14', Redis: '6.2', Milvus: '2.4' };

export class ServiceTooOld extends Error {}

/** Gives the release, such as `2.6.1` for `v2.6.1-gpu`, or throws if it is too old. One with no number passes. */
export function checkRelease(service: keyof typeof oldest, reported: string): string {
  const release = /^v?(\d[\d.]*)/.exec(reported)?.[1];
  if (release && release.localeCompare(oldest[service], 'en', { numeric: true }) < 0)
    throw new ServiceTooOld(`Safelight needs ${service} ${oldest[service]} or later, and this is ${release}`);
  return release ?? reported;
}
