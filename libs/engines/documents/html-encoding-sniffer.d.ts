declare module 'html-encoding-sniffer' {
  /** By the byte order mark, and unless `xml` by a `meta` tag. */
  export default function sniff(bytes: Uint8Array, options: { xml: boolean; defaultEncoding: string }): string;
}
