import type { Kind } from "~/api/uploads";
import { mayEdit, useProjects } from "~/projects/projects";
import { withOptionLabels } from "~/text/optionNames";
import { TextButton } from "~/ui/Button";
import { Select } from "~/ui/Field";
import { Notice, Notices } from "~/ui/Notice";
import { Corrections } from "./Corrections";
import { KIND_OPTIONS } from "./kinds";
import { isReadAs } from "./options";
import { Preview } from "./Preview";
import type { ReadOptions, Slot } from "./slot";
import "./files.css";

/** Another sheet is another table, and another orientation or heading row has other columns. */
const OUTDATES_COLUMNS = ["orientation", "header", "skip_lines", "separator", "layer"];

/** What was understood of a file, with each part open to correction. */
export function Reading({ slot }: { slot: Slot }) {
  const projects = useProjects();
  const { dataset, lastGood, busy } = slot.state;
  if (!dataset) return slot.error ? <Notice level="error">{slot.error}</Notice> : null;

  const options = slot.state.asked ?? dataset.options;
  const file = lastGood?.kind === dataset.kind ? lastGood : undefined;
  const locked = projects.all.length > 0 && !mayEdit(projects.named(dataset.project));
  function correct(change: ReadOptions) {
    const columns = OUTDATES_COLUMNS.some((name) => name in change) && { id_column: null, set_aside: [], keep: [] };
    slot.reread(slot.kind, "sheet" in change ? change : { ...options, ...columns, ...change });
  }
  return (
    <div class="stack">
      {slot.error && (
        <Notice level="error">
          <span class="refusal">{withOptionLabels(slot.error)}</span>{" "}
          {lastGood && !slot.ready && dataset.sha256 && (
            <TextButton onClick={() => slot.reread(lastGood.kind ?? undefined, lastGood.options)}>
              Undo the change
            </TextButton>
          )}
        </Notice>
      )}
      {file && !slot.error && (
        <div class="stack" aria-busy={busy}>
          <Preview file={file} />
          <Notices notices={file.notices ?? []} />
        </div>
      )}
      {dataset.sha256 && (
        <fieldset class="fields corrections" disabled={locked} aria-label="How the file is read">
          <Select<Kind | "">
            label="Kind of file"
            value={dataset.kind ?? ""}
            options={[...(dataset.kind ? [] : [{ value: "" as const, label: "Not recognised" }]), ...KIND_OPTIONS]}
            onChange={(kind) => kind && slot.reread(kind, { sheet: options.sheet })}
          />
          <Corrections
            file={file}
            choices={(file ?? dataset).choices}
            kind={dataset.kind}
            options={options}
            onChange={correct}
          />
          {!isReadAs(dataset, {}) && (
            <p class="whole">
              <TextButton onClick={() => slot.reread(slot.kind, {})}>Clear my corrections</TextButton>
            </p>
          )}
          {locked && <p class="hint whole">You can use this file, but only its project's editors can correct it.</p>}
        </fieldset>
      )}
    </div>
  );
}
