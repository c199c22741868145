import type { Schema } from "~/api/client";
import { useAction } from "~/api/hooks";
import { count, list, number } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import { Badge, Card } from "~/ui/Card";
import { ErrorNotice, Notice } from "~/ui/Notice";
import { type Column, ListTable } from "~/ui/Table";
import { sheetOf, withExchanged } from "./design/sheet";
import type { Draft } from "./draft";
import { saveSheet } from "./pasting";
import { QualityCharts } from "./QualityCharts";
import type { DryRun } from "./useCheck";

type Sample = Schema<"SampleCheck">;

/** The notices that this card shows, by the flag of the samples that each names. */
const FLAGS: Record<string, Sample["flags"][number] | undefined> = {
  degraded_library: "degraded",
  shallow_library: "shallow",
  probable_swap: "swap",
  duplicate_samples: "duplicate",
  sex_mismatch: "sex",
  sex_follows_contrast: undefined,
  samples_sound: undefined,
  samples_left_out: undefined,
};
const MOST_BUTTONS = 4;

export const isOfQuality = ({ code }: Schema<"Notice">) => Object.hasOwn(FLAGS, code);

const measure = (key: "depth" | "genes_detected" | "correlation", header: string, help: string): Column<Sample> => ({
  key,
  header,
  help,
  numeric: true,
  cell: (sample) => (key === "correlation" ? number(sample[key]) : count(sample[key])),
});

const COLUMNS: Column<Sample>[] = [
  { key: "sample", header: "Sample", cell: ({ sample }) => <strong class="nowrap">{sample}</strong> },
  { key: "group", header: "Group", cell: ({ group }) => <span class="nowrap">{group || "–"}</span> },
  measure("depth", "Depth", "Its total count."),
  measure("genes_detected", "Genes detected", "Genes with a count or value."),
  measure("correlation", "Correlation", "The median with the other samples of its group."),
  { key: "sex", header: "Sex", help: "As its Y genes and XIST show it.", cell: ({ sex }) => sex || "–" },
  {
    key: "flags",
    header: "Flags",
    value: ({ flags }) => flags.join(", "),
    cell: ({ flags }) => (flags.length ? <Badge level="warning">{flags.join(", ")}</Badge> : "–"),
  },
];

/** The two samples of one swap have the same note. */
function isOnePair(samples: Sample[]): boolean {
  const notes = samples.filter(({ flags }) => flags.includes("swap")).map(({ note }) => note);
  return notes.length === 2 && notes[0] === notes[1];
}

/** Whether the samples are sound, with one click to leave out one that is not. */
export function QualityCard({ draft, check }: { draft: Draft; check: DryRun }) {
  const { leftOut } = draft;
  const samples = check.quality ?? [];
  const sheet = check.sheet?.samples.length === check.sheet?.total ? check.sheet : undefined;
  const exchange = useAction(async ({ samples, columns }: Schema<"DesignSheet">, names: string[]) => {
    draft.edit(withExchanged(draft.edits ?? sheetOf(samples, columns), names));
    await saveSheet(draft);
  });
  if (samples.length === 0 && leftOut.length === 0) return null;
  const notices = check.notices?.filter(isOfQuality) ?? [];
  const sound = notices.find(({ code }) => code === "samples_sound");
  const flaggedFirst = samples.toSorted((a, b) => Number(b.flags.length > 0) - Number(a.flags.length > 0));
  const filled = COLUMNS.filter(({ key }) => samples.some((sample) => sample[key as keyof Sample]));

  function warning({ code, message }: Schema<"Notice">) {
    const flag = FLAGS[code];
    const names = samples
      .filter(({ flags, weight }) => flag && flags.includes(flag) && weight > 0)
      .map((s) => s.sample);
    // Of duplicates one should stay, so they are never all left out at once.
    const singly = names.length <= MOST_BUTTONS ? names.map((name) => [name]) : [];
    const choices = names.length > 1 && flag !== "duplicate" ? [...singly, names] : singly;
    return (
      <Notice key={code} level="warning">
        {message}
        {choices.length > 0 && (
          <div class="row remedies">
            {flag === "swap" && isOnePair(samples) && sheet && (
              <Button small busy={exchange.busy} onClick={() => exchange.run(sheet, names)}>
                Exchange their labels
              </Button>
            )}
            {choices.map((some) => (
              <Button key={some.join()} small onClick={() => draft.leaveOut(some, true)}>
                Leave out {some.length === 1 ? some[0] : some.length === 2 ? "both" : `all ${count(some.length)}`}
              </Button>
            ))}
          </div>
        )}
      </Notice>
    );
  }
  return (
    <Card id="quality" title="Are the samples sound?">
      <div class="stack" aria-busy={check.loading}>
        {leftOut.length > 0 && (
          <Notice>
            <span class="wraps">Left out as you asked: {list(leftOut)}.</span>{" "}
            <TextButton onClick={() => draft.leaveOut(leftOut, false)}>
              Put {leftOut.length > 1 ? "them" : "it"} back
            </TextButton>
          </Notice>
        )}
        {sound && <Notice level="good">{sound.message}</Notice>}
        {notices.filter(({ level }) => level === "warning").map(warning)}
        <ErrorNotice error={exchange.error} />
        {samples.length > 0 && <QualityCharts check={check} />}
        {samples.length > 0 && (
          <details>
            <summary>Each sample's depth, genes and correlation</summary>
            <ListTable label="Quality of the samples" limit={24} columns={filled} rows={flaggedFirst} download />
          </details>
        )}
      </div>
    </Card>
  );
}
