import type { RefObject, VNode } from 'preact';
import { api, call, type Asset } from '../api/client.js';
import { personWith, renamePerson } from '../people/requests.js';
import { ask, field, handle, tell } from '../state/notices.js';
import { clock } from '../ui/format.js';
import { Card } from '../ui/parts.js';
import { Picture } from '../ui/picture.js';
import { playFrom } from './player.js';

type Face = NonNullable<Asset['ai']['faces']>[number];

/** As many as fill one line. */
const maxAppearances = 5;

const percent = (fraction: number): string => `${fraction * 100}%`;

export function FaceBoxes({ asset }: { asset: Asset }): VNode {
  return (
    <>
      {asset.ai.faces?.map(({ faceId, name, boundingBox: { left, top, width, height } }, index) => (
        <span
          key={faceId}
          class="face-box"
          aria-hidden="true"
          style={{ left: percent(left), top: percent(top), width: percent(width), height: percent(height) }}
        >
          <span>{name ?? index + 1}</span>
        </span>
      ))}
    </>
  );
}

/** A square around the face, in the picture's pixels. */
function cropOf({ boundingBox: box }: Face, asset: Asset): string {
  const width = asset.width ?? 1;
  const height = asset.height ?? 1;
  const side = Math.min(width, height, 1.3 * Math.max(box.width * width, box.height * height));
  const start = (centre: number, whole: number): number =>
    Math.max(0, Math.min(whole - side, centre * whole - side / 2));
  return [start(box.left + box.width / 2, width), start(box.top + box.height / 2, height), side, side]
    .map(Math.floor)
    .join();
}

async function rename({ faceId }: Face, name: string): Promise<void> {
  const params = { path: { faceId } };
  if (name) await call(api.PUT('/v1/rekognition/faces/{faceId}', { params, body: { name } }));
  else await call(api.DELETE('/v1/rekognition/faces/{faceId}/name', { params }));
  tell({
    text: name ? `Named. Other pictures of this person get the name too.` : 'The name is cleared from this face',
  });
}

async function clearEverywhere(faceId: string, name: string): Promise<void> {
  if (!(await ask(`Clear the name ${name} from every picture of this person?`, 'Clear'))) return;
  const person = await personWith(faceId, name);
  if (!person) throw new Error(`This face is no longer named ${name}`);
  await renamePerson(person.id, '');
  tell({ text: `The name ${name} is cleared from every picture of this person` });
}

interface Props {
  asset: Asset;
  media: RefObject<HTMLVideoElement | null>;
  changed: () => void;
}

export function Faces({ asset, media, changed }: Props): VNode | null {
  const { faces = [] } = asset.ai;
  if (faces.length === 0) return null;
  return (
    <Card title="People">
      {faces.map((face, index) => (
        <form
          key={face.faceId}
          class="row wrap"
          onSubmit={handle((form) => rename(face, field(form, 'name')).then(changed))}
        >
          <span class="portrait">
            <Picture
              asset={asset}
              isPart
              parameters={{ time: face.time?.toString(), crop: cropOf(face, asset), w: '96', fmt: 'webp' }}
            />
          </span>
          <input
            key={face.name}
            class="grow"
            name="name"
            aria-label={`Name of face ${index + 1}`}
            placeholder="Who is this?"
            defaultValue={face.name ?? ''}
          />
          <button>Save</button>
          {face.name && (
            <button
              type="button"
              class="plain"
              onClick={handle(() => clearEverywhere(face.faceId, face.name ?? '').then(changed))}
            >
              Clear from every picture
            </button>
          )}
          {face.spans && (
            <div class="row wrap appearances">
              {face.spans.slice(0, maxAppearances).map(({ start }) => (
                <button key={start} type="button" class="plain" onClick={() => playFrom(media, start)}>
                  {clock(start)}
                </button>
              ))}
            </div>
          )}
        </form>
      ))}
    </Card>
  );
}
