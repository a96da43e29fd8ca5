import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { go, href, type Parameters } from '../state/route.js';
import { FileButton } from '../ui/forms.js';
import { Icon } from '../ui/icon.js';
import { searchPictures, sorts } from './queries.js';

const colours = ['red', 'orange', 'yellow', 'green', 'blue', 'purple', 'pink', 'brown', 'white', 'grey', 'black'];

export function SearchBar({ view, repeat }: { view: Parameters; repeat: () => void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(view.q ?? '');
  useEffect(() => setText(view.q ?? ''), [view.q]);
  useEffect(() => {
    const onSlash = (event: KeyboardEvent): void => {
      if (event.key !== '/' || (event.target instanceof HTMLInputElement && event.target.type !== 'checkbox')) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener('keydown', onSlash);
    return () => removeEventListener('keydown', onSlash);
  }, []);
  function search(change?: Parameters): void {
    const q = change?.q ?? text.trim();
    const next = { ...view, ...(q && { similar: '', picture: '' }), q, ...change };
    if (href('library', next) === href('library', view)) repeat();
    else go('library', next);
  }
  function searchByPicture(file: File): undefined {
    const picture = String(Date.now());
    searchPictures.clear();
    searchPictures.set(picture, file);
    search({ q: '', similar: '', picture });
  }

  return (
    <form
      class="search row"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        search();
      }}
    >
      <span class="query">
        <Icon name="search" />
        <input
          ref={input}
          type="search"
          aria-label="Search"
          aria-keyshortcuts="/"
          placeholder={
            view.mode === 'words' ? 'A name, a tag, a place, or words in a file' : 'Describe it: a dog on a beach'
          }
          maxLength={1000}
          value={text}
          onInput={({ currentTarget: { value } }) => {
            setText(value);
            if (!value) search({ q: '' });
          }}
        />
      </span>
      <select
        aria-label="Search by"
        value={view.mode ?? ''}
        onChange={(event) => search({ mode: event.currentTarget.value })}
      >
        <option value="">By meaning</option>
        <option value="words">By words</option>
      </select>
      <select
        aria-label="Order"
        value={view.sort ?? ''}
        onChange={(event) => search({ sort: event.currentTarget.value })}
      >
        <option value="">{(view.q ?? view.similar ?? view.picture) ? 'Best match' : 'Default order'}</option>
        {Object.entries(sorts).map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
      <select
        aria-label="Colour"
        value={view.color ?? ''}
        onChange={(event) => search({ color: event.currentTarget.value })}
      >
        <option value="">Any colour</option>
        {[...new Set([...colours, ...(view.color ? [view.color] : [])])].map((colour) => (
          <option key={colour}>{colour}</option>
        ))}
      </select>
      <FileButton accept="image/*" take={searchByPicture}>
        By picture
      </FileButton>
    </form>
  );
}
