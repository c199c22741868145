/** A run's record in words. */

import type { Schema } from "~/api/client";
import { list, number, words } from "~/text/format";

type RunRecord = Pick<
  Schema<"Record">,
  "method" | "settings" | "preparation" | "seed" | "max_edges" | "version" | "inputs"
>;

/** A setting or a fitted value on one line. */
export function shown(value: unknown): string {
  if (typeof value === "number") return Number.isInteger(value) ? String(value) : number(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return list(value.map(shown), 6) || "not set";
  if (value && typeof value === "object")
    return (
      Object.entries(value)
        .map(([name, each]) => `${name}: ${shown(each)}`)
        .join("; ") || "none"
    );
  return String(value ?? "not set");
}

/** The files and settings in which two runs differ. Those of two different methods are not set against each other. */
export function differences(first: RunRecord, second: RunRecord) {
  const choices = ({
    method,
    settings,
    preparation,
    seed,
    max_edges,
    version,
    inputs,
  }: RunRecord): Record<string, unknown> => ({
    method,
    ...Object.fromEntries(inputs.map(({ role, name, sha256 }) => [`${role} file`, `${name} (${sha256.slice(0, 8)})`])),
    ...(first.method === second.method && settings),
    ...preparation,
    seed,
    max_edges,
    version,
  });
  const [ours, theirs] = [choices(first), choices(second)];
  return Object.keys({ ...ours, ...theirs })
    .filter((name) => JSON.stringify(ours[name]) !== JSON.stringify(theirs[name]))
    .map((name) => ({ name: words(name), first: shown(ours[name]), second: shown(theirs[name]) }));
}
