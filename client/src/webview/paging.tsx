import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';

const PAGE = 100;
const FILTER_FROM = 12;

/** A long list a page at a time, with a field that keeps the items which hold every term typed (split at commas). */
export function usePaging<T>(
  items: readonly T[],
  textOf: (item: T) => string,
): { shown: T[]; filter: VNode | null; more: VNode | null } {
  const [query, setQuery] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const matching = useMemo(() => {
    const terms = query
      .normalize()
      .split(',')
      .map((term) => term.trim())
      .filter(Boolean);
    return terms.length === 0
      ? items
      : items.filter((item) => terms.every((term) => textOf(item).normalize().includes(term)));
  }, [items, query]);
  const count = matching.length.toLocaleString('en');
  return {
    shown: matching.slice(0, limit),
    filter:
      items.length < FILTER_FROM && query === '' ? null : (
        <div class="filter">
          <input
            type="search"
            aria-label="Filter"
            placeholder="Filter"
            value={query}
            onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          />
          <span>{query ? `${count} of ${items.length.toLocaleString('en')}` : ''}</span>
        </div>
      ),
    more:
      matching.length <= limit ? null : (
        <button class="more repeats" onClick={() => setLimit(limit + 2 * PAGE)}>
          Show more ({limit} of {count} shown)
        </button>
      ),
  };
}
