import { BadInput } from '#platform';

/** A URL asks for what we cannot give as its maker's server would. */
export class Unsupported extends BadInput {
  constructor(
    /** As the URL names them, with a value only where that is what is refused. */
    readonly parameters: string[],
    message: string,
  ) {
    super(message);
  }
}

const shown = (text: string): string => text.slice(0, 60).toWellFormed();

export function unsupported(parameter: string, where = ''): Unsupported {
  return new Unsupported([shown(parameter)], `${shown(parameter)} is not supported${where && ` ${where}`}`);
}

export function badValue(parameter: string, expected: string, value: string): Unsupported {
  return new Unsupported(
    [shown(parameter)],
    `${shown(parameter)} must be ${expected}, got ${shown(value) || 'nothing'}`,
  );
}

/** Reads every item before it throws, so that one answer names all that is refused. */
export function readEach<Item>(items: Iterable<Item>, read: (item: Item) => void): void {
  const refusals = new Map<string, string[]>();
  for (const item of items) {
    try {
      read(item);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      refusals.set(error.message, error.parameters);
    }
  }
  if (refusals.size > 0)
    throw new Unsupported([...new Set([...refusals.values()].flat())], [...refusals.keys()].slice(0, 10).join('; '));
}
