import type { VNode } from 'preact';
import { signIn } from '../api/sign-in.js';
import { field, handle } from '../state/notices.js';

export function SignIn(): VNode {
  return (
    <main class="sign-in">
      <form class="card" onSubmit={handle((form) => signIn(field(form, 'key')))}>
        <img src="icon.svg" alt="" width={48} height={48} />
        <h1>Sign in to Safelight</h1>
        <label>
          API key
          <input name="key" type="password" required pattern="\s*[\w.\-]+\s*" placeholder="sk_…" autoFocus />
        </label>
        <button class="primary">Sign in</button>
        <small>
          <code>safelight up</code> prints a key, and <code>safelight admin key create</code> makes another. The admin
          key works too. It is kept in this browser until you sign out.
        </small>
      </form>
    </main>
  );
}
