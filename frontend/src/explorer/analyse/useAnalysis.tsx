import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useAction, useResource } from "~/api/hooks";
import { Button } from "~/ui/Button";
import { Clock } from "~/ui/Clock";
import { ErrorNotice } from "~/ui/Notice";
import { Failure, Progress } from "~/ui/States";
import { type Explorer, useExplorer } from "../state/explorer";
import { same } from "../state/view";
import type { Analysis, AnalysisRequest, AnalysisResult } from "../types";

const SETTLE_MILLISECONDS = 400;
const CANCELLED = "The analysis was cancelled.";

const unfinished = (analysis: Analysis | null | undefined) =>
  analysis?.state === "queued" || analysis?.state === "running";

export interface Job<Result> {
  id?: string;
  result?: Result;
  running: boolean;
  progress?: number;
  error: unknown;
  retry: () => void;
}

/** Starts an analysis on the server, or finds the stored one, and follows it to its end. */
export function useAnalysis<Request extends AnalysisRequest>({ ask }: Explorer, request: Request | undefined) {
  let id: string | undefined;
  async function step(signal: AbortSignal) {
    if (!request) return null;
    const analysis = await (id ? ask.analysis(id, signal) : ask.analyse(request, signal));
    id = analysis.id;
    return analysis;
  }
  const { data, error, loading, reload } = useResource(step, request, unfinished);
  const analysis = loading ? undefined : data;
  const ended = analysis?.state === "cancelled" ? CANCELLED : analysis?.error;
  return {
    id: analysis?.id,
    result: analysis?.result ?? undefined,
    running: Boolean(request) && (loading || unfinished(analysis)),
    progress: analysis?.progress,
    error: error ?? ended,
    retry: reload,
  } as Job<Extract<AnalysisResult, { kind: Request["kind"] }>>;
}

/** Has the server write every row of an analysis whose result holds only the best, and gives the file's address. */
export async function wholeTable({ ask }: Explorer, request: Schema<"EnrichmentRequest" | "DifferentialRequest">) {
  let analysis = await ask.analyse({ ...request, whole: true });
  while (unfinished(analysis)) analysis = await ask.analysis(analysis.id);
  if (analysis.state !== "succeeded") throw new Error(analysis.error ?? CANCELLED);
  return ask.analysisAddress(analysis.id);
}

/** The modules of the filtered network. A slider must come to rest first, or each of its stops would start a job. */
export function useModules(explorer: Explorer, wanted: boolean) {
  const { filter, resolution } = explorer.view;
  const [settled, setSettled] = useState(filter);
  useEffect(() => {
    const timer = setTimeout(setSettled, SETTLE_MILLISECONDS, filter);
    return () => clearTimeout(timer);
  }, [filter]);
  return useAnalysis(explorer, wanted && same(settled, filter) ? { kind: "modules", filter, resolution } : undefined);
}

interface Props<Result> {
  job: Job<Result>;
  label: string;
  children: (result: Result) => ComponentChildren;
}

/** A job's progress, its failure, or its result. */
export function Finished<Result>({ job, label, children }: Props<Result>) {
  const { ask, reachesProject } = useExplorer();
  const cancel = useAction(ask.cancel);
  const { id, result, error, progress, retry } = job;
  if (error) return <Failure error={error} retry={retry} />;
  if (result) return children(result);
  return (
    <div class="state" role="status">
      <p class="muted">
        {label}… <Clock />
      </p>
      <Progress label={label} value={progress || undefined} />
      {reachesProject && (
        <Button small disabled={!id} busy={cancel.busy} onClick={() => id && cancel.run(id)}>
          Cancel
        </Button>
      )}
      <ErrorNotice error={cancel.error} />
    </div>
  );
}
