import { networkInterfaces } from 'node:os';

/** `::` takes IPv4 connections too, but cannot be bound where the kernel has no IPv6. */
export function listenAddress(host: string, interfaces = networkInterfaces()): string {
  if (host !== '::') return host;
  const addresses = Object.values(interfaces).flat();
  return addresses.some((address) => address?.family === 'IPv6') ? host : '0.0.0.0';
}
