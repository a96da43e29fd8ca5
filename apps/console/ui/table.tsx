import type { ComponentChildren, VNode } from 'preact';

interface Props<Row> {
  label: string;
  rows: Row[];
  /** By heading. */
  columns: Record<string, (row: Row) => ComponentChildren>;
}

export function Table<Row extends { id: string | number }>({ label, rows, columns }: Props<Row>): VNode {
  if (rows.length === 0) return <small>There are none yet.</small>;
  return (
    <div class="table card" role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              {Object.entries(columns).map(([heading, cell]) => (
                <td key={heading}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
