/** The drafts of this tab: one new run, and one for each run being cloned. They outlast other pages, and a reload. */

import { effect, untracked } from "@preact/signals";
import { me } from "~/account/session";
import { ApiError } from "~/api/errors";
import { type Dataset, getDataset, type Kind } from "~/api/uploads";
import { isReadAs } from "~/files/options";
import { Slot } from "~/files/slot";
import { getRun } from "~/runs/runs";
import { toast } from "~/ui/toast";
import { type Choices, Draft, type Edits, type Run } from "./draft";
import { LIST_ROLES, type ListRole } from "./geneLists";
import { loadMethods, methodNamed } from "./methods";
import { takes } from "./roles";
import { changedFrom, defaultsOf } from "./schema";

interface Saved {
  /** `kept` stands in where there is no dataset, or none any more. */
  files: { id?: string; kept?: Parameters<typeof Slot.kept> }[];
  choices: Choices;
  edits?: Edits;
  listRoles?: Record<string, ListRole>;
  savedSheet?: string;
}

/** More cells than this would overflow the tab's storage. */
const MOST_SAVED_CELLS = 50_000;

const underWay = new Map<string, { draft: Draft; stop: () => void }>();

const storageKey = (from?: string) => `draft of ${me().id}${from ? ` from ${from}` : ""}`;

function save(draft: Draft, key: string): void {
  const files = draft.slots.value.map((slot) => ({ id: slot.state.dataset?.id, kept: asKept(draft, slot) }));
  const edits = draft.lastEdits.value;
  const fits = edits && edits.sheet.rows.length * edits.sheet.columns.length <= MOST_SAVED_CELLS;
  const { choices, savedSheet } = draft;
  const saved: Saved = {
    files,
    choices: choices.value,
    edits: fits ? edits : undefined,
    savedSheet,
    listRoles: draft.listRoles.value,
  };
  sessionStorage.setItem(key, JSON.stringify(saved));
}

function keep(draft: Draft, key: string): Draft {
  let matrix = draft.used("expression");
  const stop = effect(() => {
    const before = matrix;
    // One that is still being read may yet fail, and give way to the earlier one.
    if (!draft.used("expression")?.state.busy) matrix = draft.used("expression");
    if (before && before !== matrix && !matrix?.keptAs && untracked(() => draft.forgetSamples())) {
      toast(`The design and the choice of samples went with ${before.name}.`);
    }
    const { resources } = draft.choices.value;
    if (resources && draft.matrix?.ready && draft.organism !== resources) draft.choose({ resources: undefined });
    save(draft, key);
  });
  underWay.get(key)?.stop();
  underWay.set(key, { draft, stop });
  return draft;
}

/** The draft that is under way as a clone of this run, or of none. Otherwise a new one. */
export async function openDraft(from?: string): Promise<Draft> {
  const key = storageKey(from);
  const known = underWay.get(key)?.draft;
  if (known) return refreshed(known);
  const saved: Saved | null = JSON.parse(sessionStorage.getItem(key) ?? "null");
  const origin = from ? await getRun(from) : undefined;
  const draft = new Draft(await loadMethods(), origin);
  if (saved) await restore(draft, saved);
  else if (origin) await clone(draft, origin);
  return keep(draft, key);
}

/** A new run, with nothing of one that was begun and left. */
export async function freshDraft(): Promise<Draft> {
  return keep(new Draft(await loadMethods()), storageKey());
}

/** Other data begins a new run, since the files and choices of the one under way were made for its own. */
export async function addToDraft(dataset: Dataset): Promise<void> {
  const begun = await openDraft();
  const isData = dataset.kind === "expression" || dataset.kind === "gene_table";
  const draft = isData && begun.matrix && !begun.isOfLists && !begun.holding(dataset) ? await freshDraft() : begun;
  draft.add(draft.holding(dataset) ?? Slot.of(dataset));
}

/** The next visit starts afresh, unless another draft has been begun meanwhile. */
export function endDraft(draft: Draft): void {
  const key = storageKey(draft.origin?.id);
  if (underWay.get(key)?.draft !== draft) return;
  underWay.get(key)?.stop();
  underWay.delete(key);
  sessionStorage.removeItem(key);
}

const ifStillThere = (id: string) =>
  getDataset(id).catch((error) => (error instanceof ApiError && error.status === 404 ? null : Promise.reject(error)));

/** The original run keeps its own copy of each input, which serves once the dataset is deleted. */
function asKept({ origin }: Draft, { keptAs, kind, name, isPrivate, state }: Slot): Saved["files"][number]["kept"] {
  const isInput = Object.values(origin?.inputs ?? {}).some((input) => input.dataset === state.dataset?.id);
  return kind && (keptAs || isInput) ? [name, kind, isPrivate] : undefined;
}

const keptSlots = (kept?: Parameters<typeof Slot.kept>) => (kept ? [Slot.kept(...kept)] : []);

/** Its files may have been corrected, renamed or deleted on another page. */
async function refreshed(draft: Draft): Promise<Draft> {
  const refreshing = draft.slots.value.map(async (slot) => {
    const { dataset, busy } = slot.state;
    if (!dataset || busy) return;
    const now = await ifStillThere(dataset.id);
    if (now) return slot.become(now);
    draft.slots.value = draft.slots.value.flatMap((each) => (each === slot ? keptSlots(asKept(draft, slot)) : each));
  });
  await Promise.all(refreshing);
  return draft;
}

async function restore(draft: Draft, { files, choices, edits, savedSheet, listRoles = {} }: Saved): Promise<void> {
  const slots = files.map(async ({ id, kept }) => {
    const dataset = id && (await ifStillThere(id));
    return dataset ? Slot.of(dataset) : keptSlots(kept);
  });
  draft.add(...(await Promise.all(slots)).flat());
  draft.choose(choices);
  draft.lastEdits.value = edits;
  draft.savedSheet = savedSheet;
  draft.listRoles.value = listRoles;
}

async function clone(draft: Draft, run: Run): Promise<void> {
  const listRoles: Record<string, ListRole> = {};
  const slots = Object.values(run.inputs).map(async (input) => {
    const role = draft.methods.inputs.find(({ name }) => name === input.role);
    const dataset = input.dataset ? await ifStillThere(input.dataset) : null;
    const isSame =
      dataset && (!dataset.kind || (role && takes(role, dataset.kind))) && isReadAs(dataset, input.options);
    if (isSame && input.role in LIST_ROLES) listRoles[dataset.id] = input.role as ListRole;
    const isPrivate = Boolean(input.dataset && !dataset && run.user !== me().name);
    return isSame ? Slot.of(dataset) : Slot.kept(input.filename, role?.kind as Kind, isPrivate);
  });
  const schema = methodNamed(draft.methods, run.method).settings;
  draft.add(...(await Promise.all(slots)));
  draft.listRoles.value = listRoles;
  draft.choose({
    method: run.method,
    settings: changedFrom(defaultsOf(schema), run.settings),
    preparation: changedFrom(defaultsOf(draft.methods.preparation), run.preparation),
    seed: run.seed,
    max_edges: run.max_edges,
  });
}
