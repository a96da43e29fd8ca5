import { geoMercator, geoPath } from 'd3-geo';
import type { VNode } from 'preact';
import { feature } from 'topojson-client';
import { useLoad } from '../state/use-load.js';
import { projectionOf, tileSize, type MapView, type Size } from './view.js';

/** The side of the world in the outlines' own units. */
const worldUnits = 4096;

/** Natural Earth's countries, as one SVG path. They are 750 kB, and so are loaded with the first map. */
async function outlines(): Promise<string> {
  const world = (await import('world-atlas/countries-50m.json')).default as unknown as Parameters<typeof feature>[0];
  const projection = geoMercator()
    .scale(worldUnits / (2 * Math.PI))
    .translate([worldUnits / 2, worldUnits / 2]);
  return geoPath(projection)(feature(world, 'countries')) ?? '';
}

async function settings(): Promise<{ mapTileUrl?: string; mapAttribution?: string }> {
  return (await fetch('settings.json')).json() as Promise<object>;
}

function tilesIn(start: number, length: number, count: number): number[] {
  const first = Math.max(0, Math.floor(-start / tileSize));
  const end = Math.min(count, Math.ceil((length - start) / tileSize));
  return Array.from({ length: end - first }, (_, offset) => first + offset);
}

/** Countries, which need no network, under the deployment's tiles if it names any. */
export function Backdrop({ view, size }: { view: MapView; size: Size }): VNode {
  const { data: path } = useLoad('', outlines);
  const { mapTileUrl, mapAttribution } = useLoad('', settings).data ?? {};
  const count = 2 ** view.zoom;
  const [left = 0, top = 0] =
    projectionOf(view, size)([0, 0])?.map((middle) => Math.round(middle - (count * tileSize) / 2)) ?? [];
  const tile = (template: string, x: number, y: number): VNode => {
    const src = template.replace('{z}', String(view.zoom)).replace('{x}', String(x)).replace('{y}', String(y));
    const translate = `${left + x * tileSize}px ${top + y * tileSize}px`;
    return <img key={src} src={src} alt="" draggable={false} referrerPolicy="origin" style={{ translate }} />;
  };
  return (
    <>
      <svg aria-hidden="true">
        <path d={path} transform={`translate(${left} ${top}) scale(${(count * tileSize) / worldUnits})`} />
      </svg>
      {mapTileUrl &&
        tilesIn(top, size.height, count).flatMap((y) =>
          tilesIn(left, size.width, count).map((x) => tile(mapTileUrl, x, y)),
        )}
      <small class="credit">{mapTileUrl ? mapAttribution : 'Made with Natural Earth'}</small>
    </>
  );
}
