/** Dollars a unit. */
const defaultPrices = {
  storage_upload: 0.05, // GB
  storage_month: 0, // GB-month
  bandwidth: 0, // GB
  ai_analysis: 0.005, // asset
  transcription: 0.01, // minute
  hls_transcode: 0.03, // minute
  background_removal: 0.02, // unique picture
  render: 0.001, // render that missed the cache
  ai_search: 0.001, // query
  mimi_job: 0.16, // generated or edited picture
  mimi_job_lite: 0.06,
  mimi_job_4k: 0.32,
};

export type PriceName = keyof typeof defaultPrices;
export type UsageType = Exclude<PriceName, `mimi_job_${string}`>;
export type PriceList = Record<PriceName, number>;

export function priceList(overrides: Record<string, number>): PriceList {
  const unknown = Object.keys(overrides).find((type) => !Object.hasOwn(defaultPrices, type));
  if (unknown) {
    throw new Error(`SAFELIGHT_PRICES names "${unknown}"; the prices are ${Object.keys(defaultPrices).join(', ')}`);
  }
  return { ...defaultPrices, ...overrides };
}

export function microDollars(prices: PriceList, type: PriceName, quantity: number): number {
  return Math.round(prices[type] * quantity * 1e6);
}

/** The contract's form, `$0.0000`, rounded half up. */
export function formatCost(micro: number): string {
  const steps = Math.floor((micro + 50) / 100);
  return `$${Math.floor(steps / 10_000)}.${String(steps % 10_000).padStart(4, '0')}`;
}
