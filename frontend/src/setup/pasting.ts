/** Text that was typed or pasted, made into a draft's files. */

import { answer, api } from "~/api/client";
import { type Dataset, type Kind, whenRead } from "~/api/uploads";
import { deleteDataset } from "~/files/item";
import { type ReadOptions, Slot } from "~/files/slot";
import { sheetText } from "./design/sheet";
import type { Draft } from "./draft";
import { dryRun } from "./dryRun";

export async function pasteRegulators(draft: Draft, text: string): Promise<void> {
  replace(draft, await paste(draft, "regulators", "Pasted regulators", text));
}

export async function pasteGenes(draft: Draft, text: string): Promise<void> {
  replace(draft, await paste(draft, "gene_table", "Pasted genes", text, { separator: "tab" }));
}

/** Edits that the server refuses stay in the table, to be put right. */
export async function saveSheet(draft: Draft): Promise<void> {
  const sheet = draft.edits;
  if (!sheet) return;
  const name = `Design of ${draft.used("expression")?.name ?? "the samples"}`.slice(0, 200);
  const made = await paste(draft, "samples", name, sheetText(sheet), {
    separator: "tab",
    id_column: "1",
    skip_lines: 0,
  });
  // Regulator activity shows what it makes of any sheet that matches, so a design can be put right step by step.
  const method = draft.scoresActivity ? draft.method : undefined;
  const unscored = { prior: null, evidence: null, gene_sets: null };
  const check = await dryRun({ ...draft.inputs, ...unscored, method, samples: made.id });
  const isTaken = draft.scoresActivity ? check.sheet : check.overview;
  const outdated = isTaken ? draft.savedSheet : made.id;
  if (isTaken) {
    draft.savedSheet = made.id;
    const typedSince = draft.edits === sheet ? undefined : draft.edits;
    replace(draft, made);
    draft.edit(typedSince);
  }
  // It may have been deleted already.
  if (outdated) deleteDataset(outdated).catch(() => {});
  if (!isTaken) throw new Error(check.refusal ?? undefined);
}

async function paste(draft: Draft, kind: Kind, name: string, text: string, options?: ReadOptions): Promise<Dataset> {
  const body = { kind, name, text, options, project: draft.choices.value.project };
  const dataset = await whenRead(await answer(api.POST("/api/v1/datasets/pasted", { body })));
  if (!dataset.error) return dataset;
  await deleteDataset(dataset.id);
  throw new Error(dataset.error);
}

function replace(draft: Draft, dataset: Dataset): void {
  const earlier = dataset.kind && draft.used(dataset.kind);
  draft.add(Slot.of(dataset));
  if (earlier) draft.remove(earlier);
}
