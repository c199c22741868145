/** Starting the run that a draft describes. */

import { answer, api, type Schema } from "~/api/client";
import type { Draft, Run } from "./draft";
import { methodNamed } from "./methods";
import { saveSheet } from "./pasting";
import { defaultsOf } from "./schema";

export const LACKS_PRIOR = "This question needs known targets. Use the resources on offer, or add a file of them.";

/** What a run has when the field is left empty. */
export const RUN_DEFAULTS = { seed: 0, max_edges: 100_000 };

/** Waits for all that the page would wait for, so that Run starts what the page would have come to show. */
async function settle(draft: Draft): Promise<void> {
  for (;;) {
    if (draft.isBusy) await Promise.all([draft.fetching.value, ...draft.slots.value.map((slot) => slot.settled)]);
    else if (draft.obstacle) throw new Error(draft.obstacle);
    else if (draft.isKept || draft.isSurveyed) return;
    else await draft.takeSurvey();
  }
}

/** `vet` has the server refuse a bad run now, in place of queueing one that fails. */
export async function submit(draft: Draft, vet: boolean): Promise<Run> {
  await settle(draft);
  await saveSheet(draft);
  await settle(draft);
  if (draft.lacksPrior) throw new Error(LACKS_PRIOR);
  const { name, ...choices } = draft.choices.value;
  const { method, settings } = draft;
  const request = { ...draft.inputs, ...choices, method, settings, name: name?.trim() || undefined };
  const query = vet ? {} : { wait: 0 };
  if (!draft.origin) {
    return answer(api.POST("/api/v1/runs", { params: { query }, body: request as Schema<"RunRequest-Input"> }));
  }
  // A clone inherits what it does not name, so a return to a default has to be spelled out.
  const schema = methodNamed(draft.methods, draft.method).settings;
  const body = {
    ...request,
    seed: choices.seed ?? RUN_DEFAULTS.seed,
    max_edges: choices.max_edges ?? RUN_DEFAULTS.max_edges,
    settings: { ...defaultsOf(schema), ...settings },
    preparation: { ...defaultsOf(draft.methods.preparation), ...choices.preparation },
  };
  const params = { path: { run_id: draft.origin.id }, query };
  return answer(api.POST("/api/v1/runs/{run_id}/clone", { params, body }));
}
