import { useState } from "preact/hooks";
import { TextButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Notice } from "~/ui/Notice";
import { Loading } from "~/ui/States";
import { Ticks } from "~/ui/Ticks";
import type { Draft } from "../draft";
import type { DryRun, Overview } from "../useCheck";
import { Columns } from "./Columns";
import { Contrasts } from "./Contrasts";
import { DesignTable } from "./DesignTable";
import { Formula } from "./Formula";
import { DESIGN_SETTINGS } from "./settings";

/** How the samples are related, and what is compared. */
export function DesignCard({ draft, check }: { draft: Draft; check: DryRun }) {
  const [asked, setAsked] = useState<boolean>();
  const { whole, sheet, refusal } = check;
  if (!sheet) return null;
  const infers = !draft.scoresActivity;
  const overview = infers ? (check.overview ?? whole) : undefined;
  const hasColumns = Object.keys(sheet.columns).length > 0;
  const needsEditing = infers
    ? whole
      ? whole.series > 0
      : Boolean(refusal)
    : !hasColumns && !check.contrasts?.length && !check.loading;
  const isOpen = asked ?? (needsEditing || Boolean(draft.edits));
  return (
    <Card id="design" title="Design">
      {overview && <p aria-busy={check.loading}>{overview.design.sentence}</p>}
      {!overview && refusal && !check.design_spec && <Notice level="warning">{refusal}</Notice>}
      {!infers && <Comparisons draft={draft} check={check} />}
      <details open={isOpen} onToggle={(event) => setAsked(event.currentTarget.open)}>
        <summary>See or edit each sample</summary>
        {isOpen && (
          <DesignTable draft={draft} given={sheet} whole={whole} quality={check.quality} isCurrent={draft.isSurveyed} />
        )}
      </details>
      {overview && <RelatedBy draft={draft} overview={overview} />}
    </Card>
  );
}

/** The design of an activity run: each column's role, and the contrasts and replicates that follow. */
function Comparisons({ draft, check }: { draft: Draft; check: DryRun }) {
  if (draft.lacksPrior) return <p class="muted">The comparisons are shown once there are known targets.</p>;
  if (!check.design_spec && !check.refusal) return check.loading ? <Loading label="Working out the design" /> : null;
  const isChanged = Boolean(draft.choices.value.method) && DESIGN_SETTINGS.some((name) => name in draft.settings);
  const reset = () => draft.set(Object.fromEntries(DESIGN_SETTINGS.map((name) => [name, undefined])));
  return (
    <div class="stack" aria-busy={check.loading}>
      {check.design_spec && !check.contrasts?.length && (
        <Notice level="warning">
          Nothing is compared. Give a column the role of comparing, or add a column of groups to the samples below.
        </Notice>
      )}
      <Contrasts draft={draft} check={check} />
      <Columns draft={draft} check={check} />
      <Formula draft={draft} check={check} />
      {isChanged && (
        <p>
          <TextButton onClick={reset}>Back to the proposed design</TextButton>
        </p>
      )}
    </div>
  );
}

const UNLABELLED = [
  { value: "names", label: "Groups in the names" },
  { value: "data", label: "Groups seen in the values" },
];

function RelatedBy({ draft, overview }: { draft: Draft; overview: Overview }) {
  const { related_by: chosen = "auto", ...others } = draft.choices.value.preparation;
  const columns = Object.keys(overview.levels).filter((name) => name !== "time");
  const found = overview.design.factors.map(({ name, origin }) => (origin === "column" ? name : origin));
  const known = Object.keys(overview.shown_samples[0]?.columns ?? {});
  const usable = found.filter((name) => [...known, "names", "data"].includes(name));
  const on = chosen === "auto" ? usable : chosen === "none" ? [] : chosen;
  const offered = [...new Set([...columns, ...on])].filter((name) => !UNLABELLED.some(({ value }) => value === name));
  function toggle(name: string, isOn: boolean) {
    const next = isOn ? [...on, name] : on.filter((other) => other !== name);
    draft.prepare({ related_by: next.length > 0 ? next : "none" });
  }
  return (
    <details>
      <summary>Overrule what relates the samples{chosen !== "auto" && " (changed)"}</summary>
      <div class="stack">
        <p class="hint">
          An edge is selected only on evidence that these groups cannot explain. Leaving out a real one lets false edges
          through.
        </p>
        <Ticks
          bare
          label="What relates the samples"
          options={[...offered.map((value) => ({ value, label: value })), ...UNLABELLED]}
          isOn={(name) => on.includes(name)}
          onToggle={toggle}
        />
        {chosen !== "auto" && (
          <p>
            <TextButton onClick={() => draft.choose({ preparation: others })}>Work it out again</TextButton>
          </p>
        )}
      </div>
    </details>
  );
}
