/** The connected components of a graph: for each node, one node that stands for all that it is joined to. */
export function componentsOf(pairs: [string, string][]): Map<string, string> {
  const bothWays = pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]);
  const neighbours = Map.groupBy(bothWays, ([from]) => from);
  const roots = new Map<string, string>();
  for (const root of neighbours.keys()) {
    if (roots.has(root)) continue;
    const members = new Set([root]);
    for (const member of members) {
      roots.set(member, root);
      for (const [, next] of neighbours.get(member) ?? []) members.add(next);
    }
  }
  return roots;
}
