import { api, call } from '../api/client.js';
import { boundsOf, tileSize, type Bounds, type MapView, type Size } from './view.js';

export interface Cluster extends Bounds {
  lat: number;
  lon: number;
  count: number;
}

/** Both are in pixels at the equator. The service counts small cells, so that a cluster of them lies where its files are. */
const leastCellSize = 16;
const clusterSize = 64;
const maxCells = 1000;

export async function clustersIn(view: MapView, size: Size, cellSize = leastCellSize): Promise<Cluster[]> {
  const degrees = (cellSize * 360) / (tileSize * 2 ** view.zoom);
  const body = {
    filters: { within: boundsOf(view, size) },
    facets: [{ field: 'cells' as const, degrees, size: maxCells }],
  };
  const { facets } = await call(api.POST('/v1/search', { params: { query: { limit: 0 } }, body }));
  if (facets?.cells?.length === maxCells) return clustersIn(view, size, 2 * cellSize);
  const side = degrees * Math.max(1, clusterSize / cellSize);
  const cells = (facets?.cells ?? []).map(({ value, count }) => {
    const [lat = 0, lon = 0] = value.split(',').map(Number);
    return { lat, lon, count, south: Math.floor(lat / side) * side, west: Math.floor(lon / side) * side };
  });
  return [...Map.groupBy(cells, ({ south, west }) => `${south} ${west}`).values()].map((group) => {
    const sum = (of: (cell: (typeof cells)[0]) => number): number =>
      group.reduce((total, cell) => total + of(cell) * cell.count, 0);
    const count = sum(() => 1);
    const { south = 0, west = 0 } = group[0] ?? {};
    const middle = { lat: sum(({ lat }) => lat) / count, lon: sum(({ lon }) => lon) / count };
    const latitudes = { south: Math.max(-90, south), north: Math.min(90, south + side) };
    return { count, ...middle, ...latitudes, west: Math.max(-180, west), east: Math.min(180, west + side) };
  });
}
