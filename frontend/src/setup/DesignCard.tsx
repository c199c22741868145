import { useState } from "preact/hooks";
import { TextButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Notice } from "~/ui/Notice";
import { Ticks } from "~/ui/Ticks";
import { DesignTable } from "./DesignTable";
import type { Draft } from "./draft";
import type { DryRun, Overview } from "./useCheck";

export function DesignCard({ draft, check }: { draft: Draft; check: DryRun }) {
  const [asked, setAsked] = useState<boolean>();
  const { whole, sheet } = check;
  if (!sheet) return null;
  // Regulator activity takes its replicates and blocks from the comparison.
  const infers = check.method !== draft.methods.activity;
  const overview = (infers && check.overview) || whole;
  const refusal = (infers || draft.used("prior")) && check.refusal;
  const isOpen = asked ?? ((whole ? whole.series > 0 : Boolean(refusal)) || Boolean(draft.edits));
  return (
    <Card id="design" title="Design">
      {overview && infers && <p aria-busy={check.loading}>{overview.design.sentence}</p>}
      {!overview && refusal && <Notice level="warning">{refusal}</Notice>}
      <details open={isOpen} onToggle={(event) => setAsked(event.currentTarget.open)}>
        <summary>See or edit each sample</summary>
        {isOpen && (
          <DesignTable draft={draft} given={sheet} whole={whole} quality={check.quality} isCurrent={draft.isSurveyed} />
        )}
      </details>
      {overview && infers && <RelatedBy draft={draft} overview={overview} />}
    </Card>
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
