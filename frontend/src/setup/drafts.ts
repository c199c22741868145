/** The draft of this tab. It outlasts a visit to another page, and a reload. */

import { effect } from "@preact/signals";
import { me } from "~/account/session";
import { ApiError } from "~/api/errors";
import { type Dataset, getDataset, type Kind } from "~/api/uploads";
import { isReadAs } from "~/files/options";
import { Slot } from "~/files/slot";
import { getRun } from "~/runs/runs";
import { type Choices, Draft, type Run } from "./draft";
import { loadMethods } from "./methods";
import { ROLES, type Role } from "./roles";
import { changedFrom, defaultsOf } from "./schema";
import type { Sheet } from "./sheet";

interface Saved {
  from?: string;
  files: ({ id: string } | { name: string; kind: Kind })[];
  choices: Choices;
  sheet?: Sheet;
}

/** More cells than this would overflow the tab's storage. */
const MOST_SAVED_CELLS = 50_000;

let current: Draft | undefined;
let stopSaving: (() => void) | undefined;

const storageKey = () => `draft of ${me().id}`;

export function startDraft(draft = new Draft()): Draft {
  const key = storageKey();
  stopSaving?.();
  stopSaving = effect(() => {
    const files = draft.slots.value.flatMap<Saved["files"][number]>(({ keptAs: kind, name, state }) =>
      kind ? { name, kind } : state.dataset ? { id: state.dataset.id } : [],
    );
    const sheet = draft.sheet.value;
    const fits = sheet && sheet.rows.length * sheet.columns.length <= MOST_SAVED_CELLS;
    const saved: Saved = {
      from: draft.origin?.id,
      files,
      choices: draft.choices.value,
      sheet: fits ? sheet : undefined,
    };
    sessionStorage.setItem(key, JSON.stringify(saved));
  });
  current = draft;
  return draft;
}

/** The draft that is under way, if it is a clone of the same run or of none. Otherwise a new one. */
export async function openDraft(from?: string): Promise<Draft> {
  if (current && current.origin?.id === from) return refreshed(current);
  const saved: Saved | null = JSON.parse(sessionStorage.getItem(storageKey()) ?? "null");
  const origin = from ? await getRun(from) : undefined;
  const draft = new Draft(origin);
  if (saved && saved.from === from) await restore(draft, saved);
  else if (origin) await clone(draft, origin);
  return startDraft(draft);
}

export async function addToDraft(dataset: Dataset): Promise<void> {
  const draft = await openDraft();
  draft.add(draft.holding(dataset) ?? Slot.of(dataset));
}

/** The next visit starts afresh, unless another draft has been begun meanwhile. */
export function endDraft(draft: Draft): void {
  if (current === draft) startDraft();
}

const ifStillThere = (id: string) =>
  getDataset(id).catch((error) => (error instanceof ApiError && error.status === 404 ? null : Promise.reject(error)));

/** Its files may have been corrected, renamed or deleted on another page. */
async function refreshed(draft: Draft): Promise<Draft> {
  const refreshing = draft.slots.value.map(async (slot) => {
    const { dataset, busy } = slot.state;
    if (!dataset || busy) return;
    const now = await ifStillThere(dataset.id);
    if (now) slot.become(now);
    else draft.remove(slot);
  });
  await Promise.all(refreshing);
  return draft;
}

async function restore(draft: Draft, { files, choices, sheet }: Saved): Promise<void> {
  const slots = files.map(async (file) => {
    if ("kind" in file) return Slot.kept(file.name, file.kind);
    const dataset = await ifStillThere(file.id);
    return dataset ? Slot.of(dataset) : [];
  });
  draft.add(...(await Promise.all(slots)).flat());
  draft.choose(choices);
  draft.sheet.value = sheet;
}

async function clone(draft: Draft, run: Run): Promise<void> {
  const slots = Object.entries(run.inputs).map(async ([role, input]) => {
    const kind = ROLES[role as Role];
    const dataset = input.dataset ? await ifStillThere(input.dataset) : null;
    const isSame = dataset && (dataset.kind ?? kind) === kind && isReadAs(dataset, input.options);
    return isSame ? Slot.of(dataset) : Slot.kept(input.filename, kind);
  });
  const { methods, preparation } = await loadMethods();
  const schema = methods.find((method) => method.name === run.method)?.settings ?? {};
  draft.add(...(await Promise.all(slots)));
  draft.choose({
    method: run.method,
    settings: changedFrom(defaultsOf(schema), run.settings),
    preparation: changedFrom(defaultsOf(preparation), run.preparation),
    seed: run.seed,
    max_edges: run.max_edges,
  });
}
