import { render } from 'preact';
import { followSession } from './api/session.js';
import { takeKeyFromLink } from './api/sign-in.js';
import { App } from './shell/app.js';
import { followLocation } from './state/route.js';

followSession();
await takeKeyFromLink();
addEventListener('hashchange', () => void takeKeyFromLink());
followLocation();
render(<App />, document.getElementById('app') ?? document.body);
