import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api, call, type Asset } from '../api/client.js';
import { useChanges } from '../api/events.js';
import { go, pageIn, replace, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { counted } from '../ui/format.js';
import { Heading, Pager } from '../ui/parts.js';
import { Empty, When } from '../ui/states.js';
import { Review } from './review.js';

const limit = 24;

type Held = Asset & { previewUrl: string };

/** The cards stay as they were first shown, whatever arrives or is decided, until none is left to decide or the user asks. */
function Cards({ waiting, reload }: { waiting: Held[]; reload: () => void }): VNode {
  const [{ cards, round }, setShown] = useState({ cards: waiting, round: 0 });
  const [decided] = useState(new Set<string>());
  const undecided = (): Held[] => waiting.filter(({ id }) => !decided.has(id));
  const unseen = undecided().filter(({ id }) => !cards.some((card) => card.id === id));
  const showLatest = (): void => setShown({ cards: undecided(), round: round + 1 });
  useEffect(() => {
    if (unseen.length === waiting.length) showLatest();
  }, [waiting]);
  return (
    <>
      <div class="cards">
        {cards.map((asset) => (
          <Review key={`${round} ${asset.id}`} asset={asset} decided={decided} sent={reload} />
        ))}
      </div>
      {unseen.length > 0 && (
        <button class="floating primary" onClick={showLatest}>
          Show {counted(unseen.length, 'more file')}
        </button>
      )}
    </>
  );
}

export function ModerationPage({ parameters }: Route): VNode {
  const page = pageIn(parameters);
  const query = { limit, offset: (page - 1) * limit };
  const loaded = useLoad(String(page), async () => ({
    page,
    ...(await call(api.GET('/v1/assets/moderation/pending', { params: { query } }))),
  }));
  const total = loaded.data?.total ?? 0;
  useChanges(loaded.reload);
  useEffect(() => {
    if (loaded.data?.assets.length === 0 && page > 1)
      replace('moderation', { page: String(Math.max(1, Math.ceil(total / limit))) });
  }, [loaded.data]);
  return (
    <>
      <Heading title="Moderation">{total > 0 && <small>{counted(total, 'file')} to review</small>}</Heading>
      <When loaded={loaded}>
        {(answer) =>
          total === 0 ? (
            <Empty icon="moderation" title="Nothing to review">
              An upload with <code>content_moderation</code> on is held here if the model flags it.
            </Empty>
          ) : (
            <Cards key={answer.page} waiting={answer.assets} reload={loaded.reload} />
          )
        }
      </When>
      <Pager page={page} hasNext={page * limit < total} turn={(to) => go('moderation', { page: String(to) })} />
    </>
  );
}
