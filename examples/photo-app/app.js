// The page. It talks to Safelight directly, with a token that reaches only its user's photos.
import Uppy from '@uppy/core';
import Dashboard from '@uppy/dashboard';
import Tus from '@uppy/tus';
import { Safelight } from 'safelight/client';
import '@uppy/core/css/style.min.css';
import '@uppy/dashboard/css/style.min.css';

const find = (selector, within = document) => within.querySelector(selector);
const say = (text) => (find('#status').textContent = text);
addEventListener('unhandledrejection', ({ reason }) => say(reason.message));

let grant;
/** Asks the app's server for a new token shortly before the last one ends. Nothing if nobody is signed in. */
async function currentToken() {
  if (!grant || Date.parse(grant.expiresAt) < Date.now() + 60_000) {
    const response = await fetch('/token', { method: 'POST' });
    grant = response.ok ? await response.json() : undefined;
  }
  return grant?.token;
}

function showSignIn() {
  find('#sign-in').hidden = false;
  find('#sign-in').onsubmit = async (event) => {
    event.preventDefault();
    const body = JSON.stringify(Object.fromEntries(new FormData(event.target)));
    if ((await fetch('/session', { method: 'POST', body })).ok) location.reload();
    else say('The user or the password is wrong.');
  };
}

function showLibrary(media) {
  async function figureOf(asset) {
    const figure = find('template').content.cloneNode(true);
    find('span', figure).textContent = asset.originalName;
    find('img', figure).alt = asset.summary ?? asset.originalName;
    find('img', figure).srcset = await media.signedSrcset(
      asset,
      { ar: '4:3', pos: 'attention', fmt: 'auto', q: 'auto' },
      [320, 640, 960],
    );
    find('button', figure).onclick = () => media.delete(asset.id).then(refresh);
    return figure;
  }

  let latest = 0;
  async function refresh() {
    const [query, turn] = [find('#search input').value, ++latest];
    const { results } = await media.search({ query, mode: query ? 'ai' : 'standard' });
    const figures = await Promise.all(results.map(figureOf));
    if (turn !== latest) return;
    find('#photos').replaceChildren(...figures);
    say(results.length > 0 ? '' : query ? 'No photo matches.' : 'You have no photos yet.');
  }

  new Uppy({ autoProceed: true })
    .use(Dashboard, { target: '#uploader', inline: true, width: '100%', height: 220 })
    .use(Tus, {
      endpoint: `${grant.baseUrl}/v1/upload/resumable`,
      onBeforeRequest: async (request) => request.setHeader('Authorization', `Bearer ${await currentToken()}`),
      // Or the browser would resume one user's upload for the next.
      storeFingerprintForResuming: false,
    })
    .on('upload-success', async (_, { uploadURL }) => {
      const { id } = await media.register(uploadURL);
      await media.ready(id);
      await refresh();
    });

  find('main').hidden = false;
  find('main h1').textContent = `Photos of ${grant.userId}`;
  find('#sign-out').onclick = () => fetch('/session', { method: 'DELETE' }).then(() => location.reload());
  find('#search').onsubmit = (event) => {
    event.preventDefault();
    refresh();
  };
  refresh();
}

if (await currentToken()) showLibrary(new Safelight({ baseUrl: grant.baseUrl, apiKey: currentToken }));
else showSignIn();
