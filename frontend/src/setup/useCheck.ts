import { useRef } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import type { Draft } from "./draft";
import { type Check, dryRun } from "./dryRun";
import { methodNamed } from "./methods";

export type Overview = Schema<"Overview">;

const MANY_SAMPLES = 5000;

export const needsPrior = ({ name }: Schema<"Answerable">) => name === "response" || name === "cell_types";

/** The last answer stays until the next is worked out, so that the page does not jump. */
function useDryRun(body: object | undefined, readings: unknown, isBusy: boolean) {
  const last = useRef<Check | undefined>(undefined);
  const resource = useResource<Check | undefined>(
    async (signal) => (body ? dryRun(body, signal) : isBusy ? last.current : undefined),
    [body, readings, isBusy],
  );
  last.current = resource.data;
  return resource;
}

/** The dry run of a draft. `whole` is the data before any choice has narrowed or pooled it. */
export function useCheck(draft: Draft) {
  const { settings, preparation, seed, max_edges, method: named } = draft.choices.value;
  const slots = draft.methods.inputs.flatMap((role) => draft.filling(role));
  const isBusy = draft.slots.value.some((slot) => slot.state.busy);
  const isKept = slots.some((slot) => slot.keptAs);
  const canAsk = !isBusy && !isKept && !draft.obstacle;

  // Sample names are searched harder for times when the method needs them.
  const times = preparation.times_from_names ?? (methodNamed(draft.methods, named).needs ? "always" : undefined);
  const plain = { ...draft.inputs, prior: null, settings: {}, preparation: { times_from_names: times } };
  const chosen = { ...draft.inputs, settings, preparation, method: draft.method, seed, max_edges };
  const isPlain = draft.isTable || JSON.stringify(plain) === JSON.stringify(chosen);
  const readings = slots.map((slot) => slot.ready?.options);

  // Preparing for inference is slow, and activity needs none of it. Asked for activity without a prior, the server
  // stops once it has the questions and the sample columns. So those come first where there are many cells.
  const activity = draft.methods.activity.name;
  const isUndecided = !named && (draft.matrix?.ready?.samples ?? 0) > MANY_SAMPLES;
  const isQuick = !draft.isTable && (named === activity || isUndecided);
  const asksBase = isQuick || !isPlain;
  const base = useDryRun(
    canAsk && asksBase ? { ...plain, method: isQuick ? activity : undefined } : undefined,
    readings,
    isBusy,
  );
  const unchosen = asksBase ? base.data : undefined;
  const [first] = unchosen?.questions ?? [];
  const prefersActivity = canAsk && isUndecided && !base.loading && first !== undefined && needsPrior(first);
  const waits = isUndecided && (base.loading || prefersActivity);
  const own = useDryRun(canAsk && !waits ? chosen : undefined, readings, isBusy);
  const loading = isBusy || (canAsk && (waits || own.loading));
  const [whole, sheet] = [unchosen?.overview ?? own.data?.overview ?? undefined, own.data?.sheet ?? unchosen?.sheet];
  return {
    ...own.data,
    /** With none named, the server says which would run. */
    method: methodNamed(draft.methods, draft.method ?? own.data?.method),
    whole,
    sheet,
    levels: { ...whole?.levels, ...sheet?.levels },
    prefersActivity,
    questions: (own.data?.questions?.length ? own.data : unchosen)?.questions ?? [],
    loading,
    isKept,
    error: own.error,
    reload: own.reload,
  };
}

export type DryRun = ReturnType<typeof useCheck>;
