const byName = new Intl.Collator("en", { numeric: true }).compare;

/** The places of the levels, in the order to show them: `first`, such as the control, and then by name. */
export function levelOrder(levels: readonly string[], first: readonly string[] = []): number[] {
  const rank = (level: string) =>
    level === "" ? first.length + 1 : first.includes(level) ? first.indexOf(level) : first.length;
  const named = levels.map((level, code) => ({ level, code }));
  return named.sort((a, b) => rank(a.level) - rank(b.level) || byName(a.level, b.level)).map(({ code }) => code);
}
