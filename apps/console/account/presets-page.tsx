import type { VNode } from 'preact';
import { api, byId, call } from '../api/client.js';
import { ask, field, handle, listField, tell } from '../state/notices.js';
import { go, href, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { bytes } from '../ui/format.js';
import { Field, Flag } from '../ui/forms.js';
import { IconButton } from '../ui/icon.js';
import { Card, Heading } from '../ui/parts.js';
import { When } from '../ui/states.js';
import { Table } from '../ui/table.js';

/** With an id, the form edits that preset. */
export function PresetsPage({ id }: Route): VNode {
  const loaded = useLoad('', () => call(api.GET('/v1/upload/presets')));
  const edited = loaded.data?.presets.find((preset) => preset.id === id);
  async function save(form: FormData): Promise<void> {
    const types = listField(form, 'types');
    const megabytes = field(form, 'megabytes');
    const body = {
      name: field(form, 'name'),
      types: types.length > 0 ? types : null,
      maxBytes: megabytes ? Math.round(Number(megabytes) * 1e6) : null,
      tags: listField(form, 'tags'),
      folder: field(form, 'folder') || null,
      requiresSignature: form.has('signed'),
      // Unticked, the preset has no say, and an upload may still ask for moderation.
      config: { ...edited?.config, content_moderation: form.has('moderated') || undefined },
    };
    await (id
      ? call(api.PATCH('/v1/upload/presets/{id}', { ...byId(id), body }))
      : call(api.POST('/v1/upload/presets', { body })));
    tell({ text: `Saved ${body.name}` });
    loaded.reload();
    go('presets');
  }
  async function remove(presetId: string, name: string): Promise<void> {
    if (!(await ask(`Delete ${name}? Tokens that name it can no longer upload.`, 'Delete'))) return;
    await call(api.DELETE('/v1/upload/presets/{id}', byId(presetId)));
    loaded.reload();
  }
  return (
    <>
      <Heading title="Upload presets">
        <small>A preset limits what an end user's token may upload.</small>
      </Heading>
      <When loaded={loaded}>
        {({ presets }) => (
          <div class="columns">
            <Table
              label="Presets"
              rows={presets}
              columns={{
                Name: (preset) => <a href={href(`presets/${preset.id}`)}>{preset.name}</a>,
                Types: ({ types }) => types?.join(', ') ?? 'Any',
                Size: ({ maxBytes }) => (maxBytes ? bytes(maxBytes) : 'Any'),
                Tags: ({ tags }) => tags?.join(', '),
                Delete: (preset) => (
                  <IconButton
                    name="trash"
                    label={`Delete ${preset.name}`}
                    onClick={handle(() => remove(preset.id, preset.name))}
                  />
                ),
              }}
            />
            <Card title={edited ? `Edit ${edited.name}` : 'New preset'}>
              <form key={presets.length} class="stack" onSubmit={handle(save)}>
                <Field label="Name" name="name" value={edited?.name} required />
                <Field label="Types" name="types" value={edited?.types?.join(', ')} hint="image/, video/mp4" />
                <Field
                  label="Largest file, in MB"
                  name="megabytes"
                  type="number"
                  value={edited?.maxBytes && edited.maxBytes / 1e6}
                />
                <Field label="Tags to add" name="tags" value={edited?.tags?.join(', ')} />
                <Field label="Folder for its paths" name="folder" value={edited?.folder} hint="avatars" />
                <Flag label="URLs must be signed" name="signed" on={edited?.requiresSignature} />
                <Flag label="Moderate each file" name="moderated" on={edited?.config?.content_moderation} />
                <button class="primary">Save preset</button>
              </form>
            </Card>
          </div>
        )}
      </When>
    </>
  );
}
