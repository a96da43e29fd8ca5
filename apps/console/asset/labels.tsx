import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, byId, call, type Asset } from '../api/client.js';
import { asNewTags } from '../api/tags.js';
import { handle } from '../state/notices.js';
import { href } from '../state/route.js';
import { IconButton } from '../ui/icon.js';
import { Card } from '../ui/parts.js';

export function Labels({ asset }: { asset: Asset }): VNode | null {
  const { labels = [] } = asset.ai;
  if (labels.length === 0) return null;
  return (
    <Card title="Labels">
      <div class="chips">
        {labels.map(({ name, confidence }) => (
          <a key={name} href={href('library', { object: name })}>
            {name} <small>{Math.round(confidence)}%</small>
          </a>
        ))}
      </div>
    </Card>
  );
}

export function Tags({ asset, changed }: { asset: Asset; changed: () => void }): VNode {
  const [text, setText] = useState('');
  const edit = async (tags: string[]): Promise<void> => {
    await call(api.PATCH('/v1/assets/{id}', { ...byId(asset.id), body: { tags } }));
    setText('');
    changed();
  };
  return (
    <Card title="Tags">
      <div class="chips">
        {asset.tags.map((tag) => (
          <span key={tag}>
            {tag}
            <IconButton name="close" label={`Remove ${tag}`} onClick={handle(() => edit([`-${tag}`]))} />
          </span>
        ))}
      </div>
      <form class="row" onSubmit={handle(async () => edit(asNewTags([text.trim()])))}>
        <input
          class="grow"
          aria-label="New tag"
          placeholder="New tag"
          required
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button>Add</button>
      </form>
    </Card>
  );
}
