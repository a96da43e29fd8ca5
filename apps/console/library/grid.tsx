import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Item } from './queries.js';
import type { ResultPages } from './result-pages.js';

const gap = 10;
const guideHeight = 56;

interface Props {
  results: ResultPages;
  total: number;
  children: (item: Item, index: number) => VNode;
  /** Shown before the files. It gets the index of the first that is in sight, and the way to scroll to any. */
  guide?: (index: number, scrollToIndex: (index: number) => void) => VNode;
}

/** As tall as all the results, with elements only for the rows near the screen. */
export function Grid({ results, total, children, guide }: Props): VNode {
  const list = useRef<HTMLUListElement>(null);
  const [{ width, top }, setPlace] = useState({ width: 0, top: 0 });
  useLayoutEffect(() => {
    const measure = (): void => {
      const box = list.current?.getBoundingClientRect();
      if (box) setPlace({ width: box.width, top: box.top });
    };
    const listening = new AbortController();
    addEventListener('scroll', measure, listening);
    addEventListener('resize', measure, listening);
    const observer = new ResizeObserver(measure);
    if (list.current) observer.observe(list.current);
    const frame = requestAnimationFrame(() => {
      scrollTo(0, results.scrolledTo);
      addEventListener(
        'scroll',
        () => {
          results.scrolledTo = scrollY;
          if (scrollY === 0 && results.summary.value.isBehind) results.follow();
        },
        listening,
      );
    });
    measure();
    return () => {
      cancelAnimationFrame(frame);
      listening.abort();
      observer.disconnect();
    };
  }, [results]);

  const columns = Math.max(2, Math.floor(width / 185));
  const step = (width + gap) / columns;
  const first = Math.max(0, Math.floor(-top / step) - 2) * columns;
  const end = width ? Math.min(total, (Math.ceil((innerHeight - top) / step) + 2) * columns) : 0;
  useEffect(() => {
    // A page that is only scrolled past is not asked for.
    const pause = setTimeout(() => results.want(first, Math.max(first, end - 1)), 60);
    return () => clearTimeout(pause);
  }, [results, first, end]);

  const moveFocus = (event: KeyboardEvent): void => {
    const distance = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    const from = (event.target as Element).closest('li')?.ariaPosInSet;
    if (!distance || !from || event.altKey) return;
    event.preventDefault();
    list.current?.querySelector<HTMLElement>(`[aria-posinset="${Number(from) + distance}"] a`)?.focus();
  };

  const cell = (index: number): VNode => {
    const item = results.at(index);
    const translate = `${(index % columns) * step}px ${Math.floor(index / columns) * step}px`;
    return (
      <li
        key={item?.id ?? index}
        aria-posinset={index + 1}
        aria-setsize={total}
        style={{ translate, width: `${step - gap}px` }}
      >
        {item && children(item, index)}
      </li>
    );
  };
  const scrollToIndex = (index: number): void =>
    scrollTo(0, scrollY + top + Math.floor(index / columns) * step - guideHeight);
  return (
    <>
      {guide?.(
        Math.max(0, Math.ceil((guideHeight - top) / step - 0.5)) * columns + (top < guideHeight ? columns - 1 : 0),
        scrollToIndex,
      )}
      <ul
        ref={list}
        class="grid"
        aria-label="Files"
        style={{ height: `${Math.ceil(total / columns) * step}px` }}
        onKeyDown={moveFocus}
      >
        {Array.from({ length: Math.max(0, end - first) }, (_, offset) => cell(first + offset))}
      </ul>
    </>
  );
}
