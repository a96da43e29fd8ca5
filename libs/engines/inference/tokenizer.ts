import { readFile } from 'node:fs/promises';
import { Tokenizer as LibraryTokenizer } from '@huggingface/tokenizers';

interface Definition {
  model: { unk_id?: number; byte_fallback?: boolean };
  added_tokens?: { id: number; special?: boolean }[];
}

/** The package's own declarations do not resolve under Node's module rules. */
interface Encoder {
  encode(text: string): { ids: number[]; tokens: string[] };
  decode(ids: number[], options: object): string;
  token_to_id(token: string): number | undefined;
}

export interface Tokenizer {
  encode: (text: string) => number[];
  decode: (ids: number[]) => string;
  idOf: (token: string) => number | undefined;
  /** The ids of the tokens that end a turn, start one, and so on. */
  controls: Set<number>;
}

export async function loadTokenizer(path: string): Promise<Tokenizer> {
  const definition = JSON.parse(await readFile(path, 'utf8')) as Definition;
  const library = new (LibraryTokenizer as new (definition: object, config: object) => Encoder)(definition, {});
  const { unk_id: unknown, byte_fallback: spellsBytes } = definition.model;
  const controls = new Set(definition.added_tokens?.filter(({ special }) => special).map(({ id }) => id));
  const idOf = (token: string): number | undefined => library.token_to_id(token);
  const idOfByte = (byte: number): number | undefined =>
    idOf(`<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
  return {
    encode: (text) => {
      const { ids, tokens } = library.encode(text);
      // The library's Unigram ignores `byte_fallback`, which would blank every î, emoji and CJK character.
      return ids.flatMap((id, index) =>
        spellsBytes && id === unknown ? [...Buffer.from(tokens[index] ?? '')].map((byte) => idOfByte(byte) ?? id) : id,
      );
    },
    decode: (ids) =>
      ids.length > 0 ? library.decode(ids, { clean_up_tokenization_spaces: false }).replaceAll('\0', '') : '',
    idOf,
    controls,
  };
}

/** A text that is cut keeps its end mark. */
export const truncate = (ids: number[], length: number): number[] =>
  ids.length > length ? [...ids.slice(0, length - 1), ...ids.slice(-1)] : ids;
