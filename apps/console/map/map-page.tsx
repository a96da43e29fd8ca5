import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useChanges } from '../api/events.js';
import { href, replace, type Route } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { counted } from '../ui/format.js';
import { IconButton } from '../ui/icon.js';
import { Heading } from '../ui/parts.js';
import { Outdated } from '../ui/states.js';
import { Backdrop } from './backdrop.js';
import { clustersIn } from './clusters.js';
import { bounded, parametersOf, placeAt, projectionOf, viewOf, type MapView } from './view.js';

const arrows: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const short = new Intl.NumberFormat(undefined, { notation: 'compact' });

export function MapPage({ parameters }: Route): VNode {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [drag, setDrag] = useState<{ x: number; y: number; to: MapView }>();
  const lastWheel = useRef(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) => entry && setSize({ width: entry.contentRect.width, height: entry.contentRect.height }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  const settled = viewOf(parameters);
  const view = drag?.to ?? settled;
  const loaded = useLoad(JSON.stringify([settled, size]), async () =>
    size.width ? clustersIn(settled, size) : undefined,
  );
  useChanges(loaded.reload);

  const show = (to: MapView): void => replace('map', parametersOf(bounded(to)));
  const moved = (x: number, y: number): MapView =>
    bounded({ ...settled, ...placeAt(settled, size, size.width / 2 + x, size.height / 2 + y) });
  /** The place under the pointer stays there. */
  function zoomAt(event: MouseEvent, steps: number): void {
    const { left = 0, top = 0 } = element.current?.getBoundingClientRect() ?? {};
    const { zoom } = bounded({ ...settled, zoom: settled.zoom + steps });
    const share = 1 - 2 ** (settled.zoom - zoom);
    show({
      ...moved((event.clientX - left - size.width / 2) * share, (event.clientY - top - size.height / 2) * share),
      zoom,
    });
  }
  const handlers = {
    onPointerDown(event: PointerEvent): void {
      if ((event.target as Element).closest('a')) return;
      element.current?.setPointerCapture(event.pointerId);
      setDrag({ x: event.clientX, y: event.clientY, to: settled });
    },
    onPointerMove: ({ clientX, clientY }: PointerEvent) =>
      drag && setDrag({ ...drag, to: moved(drag.x - clientX, drag.y - clientY) }),
    onLostPointerCapture(): void {
      show(view);
      setDrag(undefined);
    },
    onDblClick: (event: MouseEvent) => zoomAt(event, 1),
    onWheel(event: WheelEvent): void {
      event.preventDefault();
      if (event.timeStamp - lastWheel.current < 250) return;
      lastWheel.current = event.timeStamp;
      zoomAt(event, -Math.sign(event.deltaY));
    },
    onKeyDown(event: KeyboardEvent): void {
      const step = arrows[event.key];
      if (!step) return;
      event.preventDefault();
      show(moved(120 * step[0], 120 * step[1]));
    },
  };

  const project = projectionOf(view, size);
  return (
    <>
      <Heading title="Map">
        <small role="status">
          {loaded.data &&
            `${counted(
              loaded.data.reduce((sum, { count }) => sum + count, 0),
              'file',
            )} in sight`}
        </small>
        <IconButton name="minus" label="Zoom out" onClick={() => show({ ...view, zoom: view.zoom - 1 })} />
        <IconButton name="plus" label="Zoom in" onClick={() => show({ ...view, zoom: view.zoom + 1 })} />
      </Heading>
      <div ref={element} class="map" role="group" aria-label="Where files were taken" tabIndex={0} {...handlers}>
        <Backdrop view={view} size={size} />
        {loaded.data?.map(({ lat, lon, count, north, south, east, west }) => {
          const [x = 0, y = 0] = project([lon, lat]) ?? [];
          const within = [north, south, east, west].join();
          return (
            <a
              key={within}
              href={href('library', { within })}
              aria-label={counted(count, 'file')}
              style={{ left: `${x}px`, top: `${y}px` }}
            >
              {short.format(count)}
            </a>
          );
        })}
      </div>
      <Outdated error={loaded.error} />
    </>
  );
}
