import type { VNode } from 'preact';
import type { paths } from '../../client/schema.js';
import { api, byId, call } from '../api/client.js';
import { ask, field, handle, tell } from '../state/notices.js';
import { go, href, pageIn, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { moment } from '../ui/format.js';
import { Field, Flag } from '../ui/forms.js';
import { Card, Heading, Pager } from '../ui/parts.js';
import { When } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { NewKey } from './new-key.js';

const limit = 50;

type Org = paths['/v1/admin/orgs/{id}']['get']['responses'][200]['content']['application/json'];
type Plan = Pick<Org, 'name' | 'allowance' | 'cap' | 'userCap' | 'billingMethod' | 'strict'>;

function PlanForm({
  plan,
  action,
  save,
}: {
  plan?: Plan;
  action: string;
  save: (body: Plan) => Promise<unknown>;
}): VNode {
  function submit(form: FormData): Promise<unknown> {
    const amount = (name: string): number | null => (field(form, name) ? Number(field(form, name)) : null);
    const limits = { allowance: amount('allowance'), cap: amount('cap'), userCap: amount('userCap') };
    return save({ ...limits, name: field(form, 'name'), billingMethod: form.has('pays'), strict: form.has('strict') });
  }
  return (
    <form class="stack" onSubmit={handle(submit)}>
      <Field label="Name" name="name" value={plan?.name} required />
      <Field
        label="Free each month, in dollars"
        name="allowance"
        type="number"
        value={plan?.allowance}
        hint="Unlimited"
      />
      <Field label="Monthly cap" name="cap" type="number" value={plan?.cap} hint="None" />
      <Field label="Cap for each end user" name="userCap" type="number" value={plan?.userCap} hint="None" />
      <Flag label="It has a billing method" name="pays" on={plan?.billingMethod} />
      <Flag label="Every URL must be signed" name="strict" on={plan?.strict} />
      <button class="primary">{action}</button>
    </form>
  );
}

function Organization({ id }: { id: string }): VNode {
  const loaded = useLoad(id, () => call(api.GET('/v1/admin/orgs/{id}', byId(id))));
  const name = loaded.data?.name ?? 'Organization';
  async function save(body: Plan): Promise<void> {
    await call(api.PATCH('/v1/admin/orgs/{id}', { ...byId(id), body }));
    tell({ text: 'Saved' });
    loaded.reload();
  }
  async function erase(): Promise<void> {
    if (!(await ask(`Erase ${name}, with all of its files and keys? This cannot be undone.`, 'Erase'))) return;
    await call(api.DELETE('/v1/admin/orgs/{id}', byId(id)));
    go('organizations');
  }
  return (
    <>
      <Heading title={name}>
        <button class="bad" onClick={handle(erase)}>
          Erase organization
        </button>
      </Heading>
      <When loaded={loaded}>
        {(plan) => (
          <div class="columns">
            <Card title="Plan">
              <PlanForm plan={plan} action="Save" save={save} />
            </Card>
            <NewKey create={(body) => call(api.POST('/v1/admin/orgs/{id}/keys', { ...byId(id), body }))} />
          </div>
        )}
      </When>
    </>
  );
}

function Organizations({ page }: { page: number }): VNode {
  const loaded = useLoad(String(page), () => call(api.GET('/v1/admin/orgs', { params: { query: { page, limit } } })));
  const create = async (body: Plan): Promise<void> =>
    go(`organizations/${(await call(api.POST('/v1/admin/orgs', { body }))).id}`);
  return (
    <>
      <Heading title="Organizations" />
      <div class="columns">
        <When loaded={loaded}>
          {({ orgs, pagination }) => (
            <div>
              <Table
                label="Organizations"
                rows={orgs}
                columns={{
                  Name: ({ id, name }) => <a href={href(`organizations/${id}`)}>{name}</a>,
                  Allowance: ({ allowance }) => (allowance === null ? 'Unlimited' : `$${allowance}`),
                  Cap: ({ cap }) => (cap === null ? 'None' : `$${cap}`),
                  Created: ({ createdAt }) => moment(createdAt),
                }}
              />
              <Pager
                page={page}
                hasNext={page * limit < pagination.total}
                turn={(to) => go('organizations', { page: String(to) })}
              />
            </div>
          )}
        </When>
        <Card title="New organization">
          <PlanForm action="Create organization" save={create} />
        </Card>
      </div>
    </>
  );
}

/** The only page of the admin key. */
export function OrganizationsPage({ page, id, parameters }: Route): VNode {
  return id && page === 'organizations' ? <Organization id={id} /> : <Organizations page={pageIn(parameters)} />;
}
