import type { VNode } from 'preact';
import { href, type Parameters } from '../state/route.js';
import { facets, narrowings, type Counts } from './queries.js';

export function FacetList({ view, counts = {} }: { view: Parameters; counts?: Counts }): VNode {
  return (
    <nav class="facets" aria-label="Filters">
      {Object.entries(narrowings).map(
        ([name, title]) =>
          view[name] && (
            <a key={name} href={href('library', { ...view, [name]: '' })} aria-current title="Take this filter off">
              {title} <small>×</small>
            </a>
          ),
      )}
      {facets.map(({ field, filter, title }) => {
        const chosen = view[filter];
        const values = counts[field] ?? [];
        // A chosen value stays when nothing matches, so that it can be taken off.
        const isListed = !chosen || values.some(({ value }) => value === chosen);
        const shown = isListed ? values : [{ value: chosen, count: undefined }, ...values];
        return (
          shown.length > 0 && (
            <div key={field}>
              <h2>{title}</h2>
              {shown.map(({ value, count }) => (
                <a
                  key={value}
                  href={href('library', { ...view, [filter]: value === chosen ? '' : value })}
                  aria-current={value === chosen}
                  title={value}
                >
                  <span class="clipped">{value}</span> <small>{count?.toLocaleString()}</small>
                </a>
              ))}
            </div>
          )
        );
      })}
    </nav>
  );
}
