import { useRef } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import type { Draft } from "./draft";
import { type Check, dryRun } from "./dryRun";
import { methodNamed } from "./methods";

export type Overview = Schema<"Overview">;

/** The last answer stays while `isWaiting` and until the next is worked out, so that the page does not jump. */
function useDryRun(body: object | undefined, readings: unknown, isWaiting: boolean) {
  const last = useRef<Check | undefined>(undefined);
  const resource = useResource<Check | undefined>(
    async (signal) => (body ? dryRun(body, signal) : isWaiting ? last.current : undefined),
    [body, readings, isWaiting],
  );
  last.current = resource.data;
  return resource;
}

/** The dry run of a draft. `whole` is the data of a network before any choice has narrowed or pooled it. */
export function useCheck(draft: Draft) {
  const { preparation, seed, max_edges, resources } = draft.choices.value;
  const { isKept, isBusy, survey } = draft;
  const canAsk = !isBusy && !isKept && !draft.obstacle;

  // The survey is quick, and says which question is asked. Only then is the data prepared for it.
  const surveying = useResource(async (signal) => canAsk && draft.takeSurvey(signal), [canAsk, draft.surveyKey]);
  const isWaiting = isBusy || (canAsk && !draft.isSurveyed && !surveying.error);
  const canRun = canAsk && !isWaiting && !draft.lacksPrior;
  const readings = draft.slots.value.map((slot) => slot.ready?.options);

  const chosen = { ...draft.inputs, settings: draft.settings, preparation, method: draft.method, seed, max_edges };
  const own = useDryRun(canRun ? { ...chosen, resources } : undefined, readings, isWaiting);
  const isPlain = JSON.stringify(preparation) === "{}" && own.data?.overview !== null;
  const plain = { ...draft.inputs, prior: null, preparation: { times_from_names: draft.timesFromNames } };
  const base = useDryRun(canRun && !draft.scoresActivity && !isPlain ? plain : undefined, readings, isWaiting);

  const known = draft.matrix && !isKept ? survey : undefined;
  const whole = (draft.scoresActivity ? undefined : base.data?.overview) ?? own.data?.overview ?? undefined;
  const sheet = known?.sheet ?? undefined;
  return {
    ...own.data,
    method: methodNamed(draft.methods, draft.method),
    whole,
    sheet,
    levels: { ...whole?.levels, ...sheet?.levels },
    questions: known?.questions ?? [],
    loading: isWaiting || (canRun && own.loading),
    isKept,
    error: surveying.error ?? own.error,
    reload: surveying.error ? surveying.reload : own.reload,
  };
}

export type DryRun = ReturnType<typeof useCheck>;
