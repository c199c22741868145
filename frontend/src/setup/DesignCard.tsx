import { useState } from "preact/hooks";
import { number, plural } from "~/text/format";
import { Card } from "~/ui/Card";
import { Notice } from "~/ui/Notice";
import { DesignTable } from "./DesignTable";
import type { Draft } from "./draft";
import type { DryRun, Overview } from "./useCheck";

function summary(
  { series, transitions, samples, shown_samples: shown, time_unit: unit }: Overview,
  areCells: boolean,
): string {
  if (series > 0) {
    const times = shown.flatMap((sample) => sample.time ?? []);
    const span = `${number(Math.min(...times))} to ${number(Math.max(...times))} ${unit}`.trim();
    const untimed = shown.length - times.length;
    const rest = untimed > 0 ? ` ${plural(untimed, "sample has", "samples have")} no time.` : "";
    return `A time course: ${plural(series, "series", "series")} with ${plural(transitions, "step")} from one time to the next, from ${span}.${rest}`;
  }
  if (areCells) return `${plural(samples, "single cell")}, with no times.`;
  const groups = new Set(shown.map((sample) => sample.replicate_group)).size;
  if (groups < shown.length)
    return `${plural(samples, "sample")} in ${plural(groups, "group")} of replicates, with no times.`;
  return `${plural(samples, "sample")}, taken as independent. If some are replicates or time points, say so here.`;
}

export function DesignCard({ draft, check }: { draft: Draft; check: DryRun }) {
  const [asked, setAsked] = useState<boolean>();
  const { whole, sheet } = check;
  if (!sheet) return null;
  const isOpen = asked ?? (!whole || whole.series > 0 || Boolean(draft.edits));
  return (
    <Card id="design" title="Design">
      {whole ? (
        <p>{summary(whole, Boolean(draft.used("expression")?.state.lastGood?.layout?.single_cell))}</p>
      ) : (
        check.refusal && <Notice level="warning">{check.refusal}</Notice>
      )}
      <details open={isOpen} onToggle={(event) => setAsked(event.currentTarget.open)}>
        <summary>See or edit each sample</summary>
        {isOpen && <DesignTable draft={draft} given={sheet} whole={whole} isCurrent={!check.loading} />}
      </details>
    </Card>
  );
}
