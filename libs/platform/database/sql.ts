/** A piece of SQL whose values travel apart from its text. */
export class Sql {
  constructor(
    private readonly strings: readonly string[],
    private readonly values: readonly unknown[],
  ) {}

  /** The text with `$n` placeholders; their values are appended to `parameters`. */
  compile(parameters: unknown[]): string {
    return this.strings.reduce((text, next, index) => {
      const value = this.values[index - 1];
      return text + (value instanceof Sql ? value.compile(parameters) : `$${parameters.push(value)}`) + next;
    });
  }
}

/** Each `${value}` becomes a parameter, unless it is another piece of SQL. */
export function sql(strings: TemplateStringsArray, ...values: unknown[]): Sql {
  return new Sql(strings, values);
}

/** For text that the code itself wrote. */
export function raw(text: string): Sql {
  return new Sql([text], []);
}

export function join(pieces: Sql[], separator: string): Sql {
  return new Sql([...pieces.map((_, index) => (index === 0 ? '' : separator)), ''], pieces);
}

function columnsOf(row: object): [column: Sql, value: unknown][] {
  return Object.entries(row)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [raw(`"${key.replace(/[A-Z]/g, '_$&').toLowerCase().replaceAll('"', '')}"`), value]);
}

/** `{mimeType: x}` as `"mime_type" = $1`, for a SET clause. Undefined values are left out. */
export function assignments(changes: object): Sql {
  const pairs = columnsOf(changes).map(([column, value]) => sql`${column} = ${value}`);
  return join(pairs, ', ');
}

/** `{mimeType: x}` as `("mime_type") VALUES ($1)`. Undefined values are left out. */
export function insertion(row: object): Sql {
  const columns = columnsOf(row);
  const names = columns.map(([column]) => column);
  const values = columns.map(([, value]) => sql`${value}`);
  return sql`(${join(names, ', ')}) VALUES (${join(values, ', ')})`;
}
