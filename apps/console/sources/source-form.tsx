import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, byId, call } from '../api/client.js';
import { field, handle, tell } from '../state/notices.js';
import { filled } from '../state/route.js';
import { Field, Flag } from '../ui/forms.js';
import { Card } from '../ui/parts.js';

function bucketIn(form: FormData): { bucket: string } {
  const given = ['url', 'region', 'prefix', 'accessKey', 'secretKey'].map((name): [string, string] => [
    name,
    field(form, `s3.${name}`),
  ]);
  return { ...filled(Object.fromEntries(given)), bucket: field(form, 's3.bucket') };
}

/** A bucket's first sync is begun at once. */
export function SourceForm({ added }: { added: () => void }): VNode {
  const [isBucket, setIsBucket] = useState(true);
  async function add(form: FormData): Promise<void> {
    const body = {
      folder: field(form, 'folder'),
      ...(isBucket ? { s3: bucketIn(form), public: form.has('public') } : { url: field(form, 'url') }),
      mode: form.has('copy') ? ('copy' as const) : ('link' as const),
    };
    const { id } = await call(api.POST('/v1/sources', { body }));
    if (isBucket) await call(api.POST('/v1/sources/{id}/sync', byId(id)));
    tell({ text: 'Added' });
    added();
  }
  return (
    <Card title="New source">
      <form class="stack" autocomplete="off" onSubmit={handle(add)}>
        <label>
          Kind
          <select onChange={({ currentTarget }) => setIsBucket(currentTarget.value === 'bucket')}>
            <option value="bucket">S3 bucket</option>
            <option value="web">Web server</option>
          </select>
        </label>
        <Field label="Folder" name="folder" hint="catalog" />
        {isBucket ? (
          <>
            <Field label="Endpoint" name="s3.url" type="url" hint="Default: Amazon S3" />
            <Field label="Region" name="s3.region" hint="us-east-1" />
            <Field label="Bucket" name="s3.bucket" required />
            <Field label="Prefix" name="s3.prefix" hint="photos/" />
            <Field label="Access key" name="s3.accessKey" />
            <Field label="Secret key" name="s3.secretKey" type="password" />
            <Flag label="Anyone may see its files" name="public" />
          </>
        ) : (
          <Field label="Address" name="url" type="url" hint="https://static.example.com/img/" required />
        )}
        <Flag label="Store copies of its files" name="copy" />
        <button class="primary">Add source</button>
      </form>
    </Card>
  );
}
