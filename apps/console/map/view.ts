import { geoMercator, type GeoProjection } from 'd3-geo';
import type { Parameters } from '../state/route.js';

export const tileSize = 256;
const maxLatitude = 85;
const maxZoom = 17;

export interface MapView {
  lat: number;
  lon: number;
  zoom: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Bounds {
  north: number;
  south: number;
  east: number;
  west: number;
}

const clamp = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

export const bounded = ({ lat, lon, zoom }: MapView): MapView => ({
  lat: clamp(lat, maxLatitude),
  lon: clamp(lon, 180),
  zoom: Math.max(1, Math.min(maxZoom, Math.round(zoom))),
});

export const viewOf = ({ lat = '20', lon, zoom = '2' }: Parameters): MapView =>
  bounded({ lat: Number(lat) || 0, lon: Number(lon) || 0, zoom: Number(zoom) || 2 });

export const parametersOf = ({ lat, lon, zoom }: MapView): Parameters => ({
  lat: lat.toFixed(5),
  lon: lon.toFixed(5),
  zoom: String(zoom),
});

/** Web Mercator, as tiles have it, from degrees to pixels of the map's element. */
export const projectionOf = ({ lat, lon, zoom }: MapView, { width, height }: Size): GeoProjection =>
  geoMercator()
    .center([lon, lat])
    .scale((tileSize * 2 ** zoom) / (2 * Math.PI))
    .translate([width / 2, height / 2]);

/** The place at a pixel. Beyond the world's edge it is the edge, where d3 would go round again. */
export function placeAt(view: MapView, size: Size, x: number, y: number): { lat: number; lon: number } {
  const [, lat = 0] = projectionOf(view, size).invert?.([size.width / 2, y]) ?? [];
  return { lat, lon: clamp(view.lon + ((x - size.width / 2) * 360) / (tileSize * 2 ** view.zoom), 180) };
}

export function boundsOf(view: MapView, size: Size): Bounds {
  const corner = placeAt(view, size, 0, 0);
  const opposite = placeAt(view, size, size.width, size.height);
  return { north: corner.lat, west: corner.lon, south: opposite.lat, east: opposite.lon };
}
