import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { followEvents } from '../api/events.js';
import { apiKey, isAdmin } from '../api/session.js';
import { AuditPage } from '../account/audit-page.js';
import { KeysPage } from '../account/keys-page.js';
import { OrganizationsPage } from '../account/organizations-page.js';
import { PresetsPage } from '../account/presets-page.js';
import { AlbumsPage } from '../albums/albums-page.js';
import { DuplicatesPage } from '../duplicates/duplicates-page.js';
import { MapPage } from '../map/map-page.js';
import { PeoplePage } from '../people/people-page.js';
import { AssetPage } from '../asset/asset-page.js';
import { LibraryPage } from '../library/library-page.js';
import { ModerationPage } from '../moderation/moderation-page.js';
import { PlaygroundPage } from '../playground/playground-page.js';
import { SourcesPage } from '../sources/sources-page.js';
import { href, route, type Route } from '../state/route.js';
import { useStore } from '../state/store.js';
import { Heading } from '../ui/parts.js';
import { DropZone } from '../uploads/drop-zone.js';
import { UploadTray } from '../uploads/tray.js';
import { UsagePage } from '../usage/usage-page.js';
import { WebhooksPage } from '../webhooks/webhooks-page.js';
import { Navigation } from './navigation.js';
import { NoticeBar, QuestionDialog } from './overlays.js';
import { SignIn } from './sign-in.js';

const pages = new Map<string, (route: Route) => VNode>([
  ['library', LibraryPage],
  ['trash', LibraryPage],
  ['timeline', LibraryPage],
  ['folders', LibraryPage],
  ['sources', SourcesPage],
  ['people', PeoplePage],
  ['map', MapPage],
  ['albums', AlbumsPage],
  ['duplicates', DuplicatesPage],
  ['keys', KeysPage],
  ['presets', PresetsPage],
  ['audit', AuditPage],
  ['assets', AssetPage],
  ['playground', PlaygroundPage],
  ['moderation', ModerationPage],
  ['usage', UsagePage],
  ['webhooks', WebhooksPage],
]);

function NotFound(): VNode {
  return (
    <Heading title="No such page">
      <a href={href('library')}>Go to the library</a>
    </Heading>
  );
}

function Workspace({ token }: { token: string }): VNode {
  const current = useStore(route);
  const place = `${current.page}/${current.id ?? ''}`;
  const main = useRef<HTMLElement>(null);
  useEffect(() => (isAdmin() ? undefined : followEvents(token)), [token]);
  // The keyboard goes on from the new page, as it would after a real page load.
  useLayoutEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place]);
  const Page = isAdmin() ? OrganizationsPage : (pages.get(current.page) ?? NotFound);
  return (
    <>
      <Navigation page={isAdmin() ? 'organizations' : current.page === 'assets' ? 'library' : current.page} />
      <main ref={main} tabIndex={-1}>
        <Page key={place} {...current} />
      </main>
      {!isAdmin() && <DropZone />}
      <UploadTray />
      <QuestionDialog />
    </>
  );
}

export function App(): VNode {
  const key = useStore(apiKey);
  return (
    <>
      {key ? <Workspace token={key} /> : <SignIn />}
      <NoticeBar />
    </>
  );
}
