import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { field, handle, ticked } from '../state/notices.js';
import { Choices, Field, Secret } from '../ui/forms.js';
import { Card } from '../ui/parts.js';

const scopes = ['read', 'upload', 'write', 'manage'] as const;

interface KeyInput {
  name: string;
  scopes: (typeof scopes)[number][];
  expiresAt?: string;
}

export function NewKey({ create }: { create: (body: KeyInput) => Promise<{ apiKey: string }> }): VNode {
  const [key, setKey] = useState('');
  async function submit(form: FormData): Promise<void> {
    if (!form.has('scopes')) throw new Error('Tick at least one thing that the key may do');
    const lastDay = field(form, 'expires');
    const expiresAt = lastDay ? new Date(`${lastDay}T23:59:59`).toISOString() : undefined;
    setKey((await create({ name: field(form, 'name'), scopes: ticked(form, 'scopes'), expiresAt })).apiKey);
  }
  return (
    <Card title="New key">
      <form key={key} class="stack" onSubmit={handle(submit)}>
        <Field label="What it is for" name="name" required />
        <Choices legend="It may" name="scopes" all={scopes} chosen={['read', 'upload', 'write']} />
        <Field label="Its last day, if any" name="expires" type="date" />
        <button class="primary">Create key</button>
      </form>
      <Secret label="The new key" text={key} />
    </Card>
  );
}
