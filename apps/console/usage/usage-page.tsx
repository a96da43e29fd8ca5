import type { VNode } from 'preact';
import { api, call } from '../api/client.js';
import { go, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { bytes, dollars } from '../ui/format.js';
import { Card, Heading } from '../ui/parts.js';
import { When } from '../ui/states.js';
import { Ranking, Timeline, type Bar } from './charts.js';

interface Entry {
  type: string;
  userId: string | null;
  day?: string;
  microDollars: number;
}

const periods = [7, 30, 90, 365];

const dayBefore = (days: number): string => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

function costBar(name: string, entries: Entry[] = []): Bar {
  const value = entries.reduce((sum, { microDollars }) => sum + microDollars, 0);
  return { name, value, shown: dollars(value) };
}

const costsBy = (entries: Entry[], nameOf: (entry: Entry) => string): Bar[] =>
  [...Map.groupBy(entries, nameOf)].map(([name, group]) => costBar(name, group));

function dailyCosts(entries: Entry[], days: number): Bar[] {
  const byDay = Map.groupBy(entries, ({ day }) => day);
  return Array.from({ length: days }, (_, index) => dayBefore(days - 1 - index)).map((day) =>
    costBar(day, byDay.get(day)),
  );
}

export function UsagePage({ parameters }: Route): VNode {
  const days = periods.find((count) => String(count) === parameters.days) ?? 30;
  const loaded = useLoad(String(days), () => {
    const from = dayBefore(days - 1);
    return Promise.all([
      call(api.GET('/v1/account/stats')),
      call(api.GET('/v1/usage', { params: { query: { from, interval: 'day' } } })),
      call(api.GET('/v1/usage', { params: { query: { from, groupBy: 'userId' } } })),
    ]);
  });
  return (
    <>
      <Heading title="Usage">
        <select aria-label="Period" value={days} onChange={(event) => go('usage', { days: event.currentTarget.value })}>
          {periods.map((count) => (
            <option key={count} value={count}>
              Last {count} days
            </option>
          ))}
        </select>
      </Heading>
      <When loaded={loaded}>
        {([{ totalCost, allowance, cap, userCap, storage }, daily, byUser]) => (
          <div class="stack">
            <dl class="cards small figures">
              {Object.entries({
                'This month': totalCost,
                'Free each month': allowance ?? 'Unlimited',
                'Monthly cap': cap ?? 'None',
                ...(userCap && { 'Cap for each user': userCap }),
                Stored: bytes(storage.bytes),
                Files: storage.assetCount.toLocaleString(),
              }).map(([name, figure]) => (
                <div key={name} class="card">
                  <dt>{name}</dt>
                  <dd>{figure}</dd>
                </div>
              ))}
            </dl>
            <Card title="Cost by day (UTC)">
              <Timeline bars={dailyCosts(daily.usage, days)} />
            </Card>
            <div class="cards wide">
              <Card title="Cost by operation">
                <Ranking bars={costsBy(byUser.usage, ({ type }) => type)} />
              </Card>
              <Card title="Cost by user">
                <Ranking bars={costsBy(byUser.usage, ({ userId }) => userId ?? 'no user')} />
              </Card>
              <Card title="Storage by type">
                <Ranking
                  bars={Object.entries(storage.byType).map(([name, kind]) => ({
                    name,
                    value: kind.bytes,
                    shown: bytes(kind.bytes),
                  }))}
                />
              </Card>
            </div>
          </div>
        )}
      </When>
    </>
  );
}
