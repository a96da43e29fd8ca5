import type { VNode } from 'preact';
import { monthName } from '../ui/format.js';

interface Props {
  /** How many files each month has. */
  months?: { value: string; count: number }[];
  index: number;
  scrollToIndex: (index: number) => void;
}

/** Names the month that the timeline has reached, and leads to any other. */
export function MonthGuide({ months = [], index, scrollToIndex }: Props): VNode {
  let end = 0;
  const spans = months
    .toSorted((a, b) => b.value.localeCompare(a.value))
    .map(({ value, count }) => {
      end += count;
      return { value, count, start: end - count };
    });
  return (
    <div class="guide">
      <select
        aria-label="Month"
        value={spans.findLast(({ start }) => start <= index)?.start}
        onChange={(event) => scrollToIndex(Number(event.currentTarget.value))}
      >
        {spans.map(({ value, count, start }) => (
          <option key={value} value={start}>
            {monthName(value)} ({count.toLocaleString()})
          </option>
        ))}
      </select>
    </div>
  );
}
