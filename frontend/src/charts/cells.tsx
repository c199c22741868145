/** A grid of coloured squares, one unit each. One element a square would be tens of thousands, so a colour is a path. */
export function cellPaths(rows: readonly (readonly string[])[]) {
  const paths = new Map<string, string>();
  for (const [y, row] of rows.entries()) {
    for (const [x, fill] of row.entries()) paths.set(fill, `${paths.get(fill) ?? ""}M${x} ${y}h1v1h-1z`);
  }
  return [...paths].map(([fill, d]) => <path key={fill} d={d} fill={fill} shape-rendering="crispEdges" />);
}
