import type { VNode } from 'preact';
import { api, call, inBatches } from '../api/client.js';
import { announceChange } from '../api/events.js';
import { asNewTags } from '../api/tags.js';
import { field, handle, listField, tell } from '../state/notices.js';
import { counted, withOffset } from '../ui/format.js';
import { Field } from '../ui/forms.js';

/** A field that is left empty changes nothing. */
export function BulkEdit({ ids: all, done }: { ids: string[]; done: () => void }): VNode {
  async function save(form: FormData): Promise<void> {
    const taken = field(form, 'taken');
    const access = field(form, 'access');
    const changes = {
      tags: [...asNewTags(listField(form, 'addedTags')), ...listField(form, 'removedTags').map((tag) => `-${tag}`)],
      title: field(form, 'title') || undefined,
      captureDate: taken ? withOffset(taken) : undefined,
      requiresSignature: access ? access === 'signed' : undefined,
    };
    const count = await inBatches(
      all,
      async (ids) => (await call(api.POST('/v1/assets/bulk-update', { body: { ...changes, ids } }))).updatedCount,
    );
    tell({ text: `Changed ${counted(count, 'file')}` });
    announceChange();
    done();
  }
  return (
    <form class="fields" onSubmit={handle(save)}>
      <Field label="Add tags" name="addedTags" hint="beach, 2030" />
      <Field label="Remove tags" name="removedTags" />
      <Field label="Title" name="title" />
      <Field label="Taken" name="taken" type="datetime-local" />
      <label>
        URLs
        <select name="access">
          <option value="">As they are</option>
          <option value="signed">Must be signed</option>
          <option value="open">Open to anyone</option>
        </select>
      </label>
      <button class="primary">Apply</button>
    </form>
  );
}
