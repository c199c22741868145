/** Lists of genes that stand in for a matrix. */

/** The roles of lists, in the order of their columns, with what each holds. */
export const LIST_ROLES = {
  expression: "The genes of interest, or those that went up",
  down: "The genes that went down",
  background: "All the genes that were measured",
};

export type ListRole = keyof typeof LIST_ROLES;

/** What a file's name suggests, as `down_in_ko.txt` does. The user can change it. */
export function listRoleOf(name: string): ListRole {
  if (/background|universe/i.test(name)) return "background";
  return /(?<![a-z])(down|dn)/i.test(name) ? "down" : "expression";
}

const names = (text: string) => text.split(/[\s,;]+/).flatMap((name) => name.replaceAll('"', "") || []);

/** One table with a column for each list. A first list with no list of falling genes beside it has no direction. */
export function listsText(lists: Record<ListRole, string>, isUp: boolean): string {
  const given = { [isUp || names(lists.down).length ? "up" : "genes"]: lists.expression, down: lists.down };
  const columns = Object.entries({ ...given, background: lists.background })
    .map(([heading, text]) => [heading, ...names(text)])
    .filter((column) => column.length > 1);
  const length = Math.max(...columns.map((column) => column.length));
  return Array.from({ length }, (_, row) => `${columns.map((column) => column[row] ?? "").join("\t")}\n`).join("");
}
