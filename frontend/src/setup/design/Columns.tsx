import { useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { count, plural } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Badge } from "~/ui/Card";
import { Select } from "~/ui/Field";
import type { Draft } from "../draft";
import type { DryRun } from "../useCheck";
import { type ColumnRole, rolesIn, withRole } from "./settings";

/** While the design is refused, a column is known by its name alone. */
type Account = Pick<Schema<"ColumnAccount">, "name"> & Partial<Schema<"ColumnAccount">>;

const ROLES: Record<ColumnRole, string> = {
  contrast: "Compare its groups",
  by: "Compare within each level",
  replicate: "Names the replicates",
  block: "Adjust for, as groups",
  covariate: "Adjust for, as a slope",
  pseudotime: "Orders the cells",
  unused: "Not used",
};
const COMPARED: Partial<Record<string, string>> = {
  numbers: "Test its slope",
  doses: "Compare its doses",
  times: "Follow over time",
};
/** Groups that are seen in the values, and that no column names. */
const UNNAMED = "unnamed groups";
/** A cohort's sheet may have a hundred columns, few of which matter. */
const MOST_SHOWN = 8;

function offered({ name, type, role }: Account, ofCells: boolean): ColumnRole[] {
  if (name === UNNAMED) return ["replicate", "unused"];
  const isAmount = type === undefined || type in COMPARED;
  const suits = { covariate: isAmount, pseudotime: isAmount && ofCells };
  return (Object.keys(ROLES) as ColumnRole[]).filter((each) => each === role || (suits[each as "covariate"] ?? true));
}

function holds({ type, levels = 0, missing }: Account): string {
  if (!type) return "";
  const what = {
    groups: plural(levels, "group"),
    constant: "one value",
    text: "free text",
    identifiers: "identifiers",
  };
  return `${what[type as "groups"] ?? `${count(levels)} different ${type}`}${missing ? `, ${count(missing)} missing` : ""}`;
}

/** Every sample column, with what the run makes of it and why. */
export function Columns({ draft, check }: { draft: Draft; check: DryRun }) {
  const [showsAll, setShowsAll] = useState(false);
  const chosen = rolesIn(draft.settings);
  const named = new Set([...Object.keys(check.sheet?.columns ?? {}), ...Object.keys(chosen)]);
  const accounts: Account[] = check.design_spec?.columns ?? [...named].map((name) => ({ name }));
  const matters = ({ name, role, caution }: Account) => role !== "unused" || caution || Object.hasOwn(chosen, name);
  const shown = showsAll || accounts.length <= MOST_SHOWN ? accounts : accounts.filter(matters);
  const ofCells = Boolean(check.design_spec) && !check.quality?.length;

  function row(account: Account) {
    const { name, type, role, reason, caution, odd_cells: odd = [] } = account;
    const own = Object.hasOwn(chosen, name) ? chosen[name] : undefined;
    const label = (each: ColumnRole) => (each === "contrast" && COMPARED[type ?? ""]) || ROLES[each];
    const options = offered(account, ofCells).map((each) => ({ value: each as ColumnRole | "", label: label(each) }));
    return (
      <li key={name} aria-label={name}>
        <div>
          <strong class="wraps">{name}</strong>
          <p class="hint">{holds(account)}</p>
        </div>
        <Select<ColumnRole | "">
          bare
          label={`Role of ${name}`}
          value={own ?? role ?? ""}
          options={own || !role ? [...options, { value: "", label: "Let the data decide" }] : options}
          onChange={(next) => draft.set(withRole(draft.settings, name, own ?? role, next || undefined))}
        />
        <p class="small wraps">
          {own && role && own !== role && <Badge level="warning">{label(role)}</Badge>} {reason}{" "}
          {odd.length > 0 && `Counted as missing: ${odd.join(", ")}. `}
          {caution && <strong>{caution}</strong>}
        </p>
      </li>
    );
  }
  if (accounts.length === 0) return null;
  return (
    <div class="stack tight">
      <ul class="plain-list column-roles" aria-label="Sample columns">
        {shown.map(row)}
      </ul>
      {shown.length < accounts.length && (
        <p>
          <TextButton onClick={() => setShowsAll(true)}>
            Show {plural(accounts.length - shown.length, "column")} that the run does not use
          </TextButton>
        </p>
      )}
    </div>
  );
}
