import type { Schema } from "~/api/client";
import type { Kind } from "~/api/uploads";
import { Meter } from "~/charts/Meter";
import { KINDS } from "~/files/kinds";
import { count, list, plural, words } from "~/text/format";
import { Card, Facts } from "~/ui/Card";
import { Notices } from "~/ui/Notice";
import { type Column, Table } from "~/ui/Table";
import type { Draft } from "./draft";
import { SamplePca, ValuePlots } from "./plots";
import { isOfQuality } from "./QualityCard";
import type { DryRun, Overview } from "./useCheck";

const SCALES: Record<string, string> = {
  counts: "Counts",
  abundances: "Not logged",
  logged: "Logged",
  z_scaled: "Z-scaled",
};

/** An organism's resources are many files, whose names match as a matter of course. */
const FEW_FILES = 4;
const OF_THE_DESIGN = ["design", "column"];

const MATCHES: Column<Schema<"NameMatch">>[] = [
  {
    key: "file",
    header: "Names in",
    cell: ({ role }) => <span class="nowrap">{role}</span>,
  },
  {
    key: "matched",
    header: "Matched",
    numeric: true,
    cell: ({ matched, total }) => (
      <>
        {count(matched)} of {count(total)} <Meter share={matched / total} />
      </>
    ),
  },
  { key: "rule", header: "How", cell: ({ rule }) => rule },
  {
    key: "misses",
    header: "Not matched",
    cell: ({ misses, matched, total }) => (
      <span class="muted wraps" title={misses.join(", ")}>
        {misses.slice(0, 2).join(", ") || "–"}
        {total - matched > 2 && ", …"}
      </span>
    ),
  },
];

export function DataCard({ draft, check, overview }: { draft: Draft; check: DryRun; overview: Overview }) {
  const { genes, samples, regulators, interactions, scale, steps } = overview;
  const read = steps[0];
  const ofRead = (kept: number, all = kept) => (kept === all ? "All of those read" : `Of ${count(all)} read`);
  // Where the samples are checked against their design, those flags take the place of the plain outliers.
  const flagged = new Set(check.quality?.filter(({ flags }) => flags.length > 0).map(({ sample }) => sample));
  const shown = overview.shown_samples.map((sample) => ({ ...sample, outlier: flagged.has(sample.name) }));
  const plotted = check.quality?.length ? { ...overview, shown_samples: shown } : overview;
  const outliers = overview.shown_samples.filter((sample) => sample.outlier).map((sample) => sample.name);
  return (
    <Card id="data" title={check.overview ? "What will be analysed" : "The data, before your choices"}>
      <div class="stack loose" aria-busy={check.loading}>
        <Facts
          large
          facts={[
            { label: "Genes", value: count(genes), meaning: ofRead(genes, read?.genes) },
            {
              label: "Samples",
              value: count(samples),
              meaning: samples === read?.samples ? ofRead(samples) : `From ${count(read?.samples)} read`,
            },
            check.method !== draft.methods.activity && {
              label: "Regulators",
              value: count(regulators),
              meaning:
                draft.used("regulators") || draft.choices.value.resources
                  ? `From ${draft.used("regulators") ? "your" : "the public"} list`
                  : draft.used("prior")
                    ? "Those with known targets"
                    : "Any gene, with no list",
            },
            interactions !== null && {
              label: "Interactions",
              value: count(interactions),
              meaning: "Among these genes",
            },
            { label: "Scale", value: SCALES[scale] ?? "Other", meaning: "As the values look" },
          ]}
        />
        <Findings draft={draft} check={check} />
        <div class="columns">
          <div class="stack tight">
            <SamplePca overview={plotted} />
            {outliers.length > 0 && plotted === overview && (
              <p class="hint wraps">
                Ringed as far from the rest, but kept: {list(outliers, 4)}.
                {" To leave one out, untick it in the design's table."}
              </p>
            )}
          </div>
          <ValuePlots overview={plotted} />
        </div>
      </div>
    </Card>
  );
}

/** The dry run's warnings and notes, and how the names in the other files matched. */
export function Findings({ draft, check }: { draft: Draft; check: DryRun }) {
  // The design and the samples' quality have cards of their own.
  const notices = check.notices?.filter((notice) => !OF_THE_DESIGN.includes(notice.code) && !isOfQuality(notice)) ?? [];
  const notes = notices.filter((notice) => notice.level === "info");
  const titled = (role: string) => KINDS[draft.methods.inputs.find(({ name }) => name === role)?.kind as Kind];
  const matches = (check.matches ?? []).map((match) => {
    const role = titled(match.role) ?? words(match.role);
    return { ...match, role: match.name && match.name !== match.role ? `${role} (${match.name})` : role };
  });
  return (
    <>
      {notices.length > 0 && (
        <div class="stack tight">
          <Notices notices={notices.filter((notice) => notice.level === "warning")} />
          {notes.length > 0 && (
            <details>
              <summary>{plural(notes.length, "note")} on the files and the method</summary>
              <Notices notices={notes} />
            </details>
          )}
        </div>
      )}
      {matches.length > 0 && (
        <details class="matches" open={matches.length <= FEW_FILES}>
          <summary>How the names in {plural(matches.length, "file")} matched</summary>
          <Table label="Names matched to the matrix" columns={MATCHES} rows={matches} />
        </details>
      )}
    </>
  );
}
