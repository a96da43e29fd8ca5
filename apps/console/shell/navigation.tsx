import type { VNode } from 'preact';
import { apiUrl } from '../api/client.js';
import { isLive } from '../api/events.js';
import { isAdmin, signOut } from '../api/session.js';
import { href } from '../state/route.js';
import { useStore } from '../state/store.js';
import { Icon, IconButton } from '../ui/icon.js';

const tenantPages = [
  ...(['library', 'folders', 'timeline', 'people', 'map', 'albums', 'duplicates', 'trash', 'playground'] as const),
  ...(['moderation', 'sources', 'usage', 'webhooks', 'keys', 'presets', 'audit'] as const),
];
const { style } = document.documentElement;
style.colorScheme = localStorage.getItem('safelight.theme') ?? '';

function switchTheme(): void {
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
  localStorage.setItem('safelight.theme', style.colorScheme);
}

export function Navigation({ page }: { page: string }): VNode {
  const live = useStore(isLive);
  const pages = isAdmin() ? (['organizations'] as const) : tenantPages;
  return (
    <header class="sidebar">
      <a class="brand row" href={href('library')}>
        <img src="icon.svg" alt="" width={28} height={28} />
        Safelight
      </a>
      <nav aria-label="Pages">
        {pages.map((name) => (
          <a key={name} href={href(name)} aria-current={name === page ? 'page' : undefined}>
            <Icon name={name} />
            {name.charAt(0).toUpperCase() + name.slice(1)}
          </a>
        ))}
      </nav>
      <div class="row">
        <small class={`grow live ${live || isAdmin() ? 'on' : ''}`}>
          {isAdmin() ? 'Admin' : live ? 'Live' : 'Connecting'}
        </small>
        <a href={`${apiUrl}/docs/`}>API</a>
        <IconButton name="theme" label="Switch between light and dark" onClick={switchTheme} />
        <IconButton name="leave" label="Sign out" onClick={() => signOut()} />
      </div>
    </header>
  );
}
