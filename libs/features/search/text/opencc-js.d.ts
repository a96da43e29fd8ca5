// The package's own types import each other without extensions, which Node's resolution does not follow.
declare module 'opencc-js/t2cn' {
  export function Converter(options: { from: string; to: string }): (text: string) => string;
}
