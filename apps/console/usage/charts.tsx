import type { VNode } from 'preact';

export interface Bar {
  name: string;
  value: number;
  /** The value in words. */
  shown: string;
}

const share = (bars: Bar[], value: number): string =>
  `${(100 * value) / (Math.max(...bars.map((bar) => bar.value)) || 1)}%`;

/** All of them, the largest first, as a table whose cells are the bars. */
export function Ranking({ bars }: { bars: Bar[] }): VNode {
  if (bars.length === 0) return <small>Nothing yet.</small>;
  return (
    <table class="ranking">
      <tbody>
        {bars
          .toSorted((a, b) => b.value - a.value)
          .map(({ name, value, shown }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <span style={{ width: share(bars, value) }} />
              </td>
              <td>{shown}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

/** One column for each day. */
export function Timeline({ bars }: { bars: Bar[] }): VNode {
  const [highest] = bars.toSorted((a, b) => b.value - a.value);
  return (
    <>
      <small>{highest?.shown}</small>
      <ol class="timeline">
        {bars.map(({ name, value, shown }) => (
          <li key={name} title={`${name}: ${shown}`}>
            <span class="column" style={{ height: share(bars, value) }} />
            <span class="unseen">{`${name}: ${shown}`}</span>
          </li>
        ))}
      </ol>
      <div class="row" aria-hidden="true">
        <small class="grow">{bars.at(0)?.name}</small>
        <small>{bars.at(-1)?.name}</small>
      </div>
    </>
  );
}
