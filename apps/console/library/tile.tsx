import type { VNode } from 'preact';
import { href } from '../state/route.js';
import { clock, counted, nameOf } from '../ui/format.js';
import { Status } from '../ui/parts.js';
import { Picture } from '../ui/picture.js';
import type { Item } from './queries.js';

/** Where a search found its match, or else how long the file is. */
function remarkOn({ moments: [found] = [], duration, pageCount }: Item): string | undefined {
  if (found?.page) return `on page ${found.page}`;
  if (found?.start !== undefined) return `at ${clock(found.start)}`;
  if (duration) return clock(duration);
  return pageCount ? counted(pageCount, 'page') : undefined;
}

interface Props {
  item: Item;
  selected: boolean;
  toggle: (extend: boolean) => void;
}

export function Tile({ item, selected, toggle }: Props): VNode {
  const onClick = (event: MouseEvent): void => {
    if (!event.shiftKey) return;
    event.preventDefault();
    toggle(true);
  };
  const [found] = item.moments ?? [];
  const remark = remarkOn(item);
  return (
    <>
      <a
        class="tile"
        onClick={onClick}
        href={href(`assets/${item.id}`, { page: found?.page?.toString(), at: found?.start?.toString() })}
      >
        <Picture asset={item} />
        <span class="caption clipped">{nameOf(item)}</span>
        <span class="badges">
          {item.status !== 'completed' && item.status !== 'trashed' && <Status status={item.status} />}
          {remark && <span class="status">{remark}</span>}
        </span>
      </a>
      <input
        type="checkbox"
        aria-label={`Select ${nameOf(item)}`}
        checked={selected}
        onClick={({ shiftKey }) => toggle(shiftKey)}
      />
    </>
  );
}
