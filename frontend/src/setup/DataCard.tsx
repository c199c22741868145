import type { Schema } from "~/api/client";
import { Meter } from "~/charts/Meter";
import { KINDS } from "~/files/kinds";
import { count, list, plural, words } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Card, Facts } from "~/ui/Card";
import { Notice, Notices } from "~/ui/Notice";
import { type Column, Table } from "~/ui/Table";
import type { Draft } from "./draft";
import { SamplePca, ValuePlots } from "./plots";
import { ROLES, type Role } from "./roles";
import type { DryRun, Overview } from "./useCheck";

const SCALES: Record<string, string> = {
  counts: "Counts",
  abundances: "Not logged",
  logged: "Logged",
  z_scaled: "Z-scaled",
};

const MATCHES: Column<Schema<"NameMatch">>[] = [
  {
    key: "file",
    header: "Names in",
    cell: ({ role }) => <span class="nowrap">{KINDS[ROLES[role as Role]] ?? words(role)}</span>,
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
  const { genes, samples, regulators, interactions, scale, matches, steps } = overview;
  const read = steps[0];
  const notices = check.notices ?? [];
  const notes = notices.filter((notice) => notice.level === "info");
  const ofRead = (kept: number, all = kept) => (kept === all ? "All of those read" : `Of ${count(all)} read`);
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
            {
              label: "Regulators",
              value: count(regulators),
              meaning: draft.used("regulators") ? "From your list" : "Any gene, with no list",
            },
            interactions !== null && {
              label: "Interactions",
              value: count(interactions),
              meaning: "Among these genes",
            },
            { label: "Scale", value: SCALES[scale] ?? "Other", meaning: "As the values look" },
          ]}
        />
        {notices.length > 0 && (
          <div class="stack tight">
            {notices
              .filter((notice) => notice.level === "warning")
              .map(({ code, message }) => (
                <Notice key={message} level="warning">
                  {message}{" "}
                  {code === "batch_not_removed" && (
                    <TextButton onClick={() => draft.prepare({ remove_batch: "batch" })}>Remove them</TextButton>
                  )}
                </Notice>
              ))}
            {notes.length > 0 && (
              <details>
                <summary>{plural(notes.length, "note")} on the files and the method</summary>
                <Notices notices={notes} />
              </details>
            )}
          </div>
        )}
        {matches.length > 0 && <Table label="Names matched to the matrix" columns={MATCHES} rows={matches} />}
        <div class="columns">
          <div class="stack tight">
            <SamplePca overview={overview} />
            {outliers.length > 0 && (
              <p class="hint wraps">
                Ringed as far from the rest, but kept: {list(outliers, 4)}.
                {draft.used("expression")?.ready?.understood.separator &&
                  " To leave one out, untick it in the matrix's preview."}
              </p>
            )}
          </div>
          <ValuePlots overview={overview} />
        </div>
      </div>
    </Card>
  );
}
