import { CopyPlus, RotateCcw } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { useLocation, useRoute } from "preact-iso";
import { answer, api } from "~/api/client";
import { useAction, useResource } from "~/api/hooks";
import { Page, PendingPage } from "~/app/Page";
import { mayEdit, useProjects } from "~/projects/projects";
import { loadMethods } from "~/setup/methods";
import { changedFrom, defaultsOf, shown, spelled } from "~/setup/schema";
import { dateTime, duration, percent } from "~/text/format";
import { Button, LinkButton } from "~/ui/Button";
import { Card, Facts } from "~/ui/Card";
import { Clock } from "~/ui/Clock";
import { ErrorNotice, Notice } from "~/ui/Notice";
import { Loading, Progress, Stalled } from "~/ui/States";
import { cancelRun, getRun, isUnfinished, type Run, runAddress } from "./runs";
import "./runs.css";

const SECONDS_HELD = 1;

/** A run that has no network yet, or never will. It gives way to the network's page the moment that there is one. */
export function RunPage() {
  const { route } = useLocation();
  const id = useRoute().params.id as string;
  const resource = useResource((signal, again) => getRun(id, again ? SECONDS_HELD : 0, signal), id, isUnfinished);
  const run = resource.data?.id === id ? resource.data : undefined;
  useLayoutEffect(() => {
    if (run?.network) route(runAddress(run) + location.hash, true);
  }, [run?.network]);
  if (!run) return <PendingPage title="Run" resource={resource} />;
  if (run.network) return <Loading />;
  return (
    <Page title={run.name} lead={`Started ${dateTime(run.created_at)}`}>
      <Stalled resource={resource} />
      {isUnfinished(run) ? <Going run={run} onCancel={resource.reload} /> : <Ended run={run} />}
      <Given run={run} />
    </Page>
  );
}

function timeLeft({ seconds_left: seconds }: Run): string | false {
  if (seconds === null) return false;
  return seconds < 5
    ? "a few seconds left"
    : `about ${duration(seconds < 60 ? Math.round(seconds / 5) * 5 : seconds)} left`;
}

function Going({ run, onCancel }: { run: Run; onCancel: () => void }) {
  const projects = useProjects();
  const cancel = useAction(() => cancelRun(run.id).then(onCancel));
  const hasBegun = run.progress >= 0.01;
  const howFar = [hasBegun && percent(Math.floor(run.progress * 100) / 100), timeLeft(run)].filter(Boolean).join(", ");
  return (
    <section class="card stack going" aria-label="Progress">
      <div class="row spread">
        <h2 aria-live="polite">{run.stage}…</h2>
        {mayEdit(projects.named(run.project)) && (
          <Button busy={cancel.busy} onClick={cancel.run}>
            Cancel the run
          </Button>
        )}
      </div>
      <Progress label="Progress of the run" value={hasBegun ? run.progress : undefined} />
      <div class="row spread muted">
        <p>{howFar || <Clock key={run.stage} />}</p>
        <p>You can close this page. The run goes on, and stays in your list.</p>
      </div>
      <ErrorNotice error={cancel.error} />
    </section>
  );
}

function Ended({ run }: { run: Run }) {
  const { route } = useLocation();
  const retry = useAction(async () => {
    const params = { path: { run_id: run.id } };
    route(runAddress(await answer(api.POST("/api/v1/runs/{run_id}/clone", { params, body: { name: run.name } }))));
  });
  return (
    <Card title={run.state === "failed" ? "This run failed" : "This run was cancelled"}>
      {run.state === "failed" && <Notice level="error">{run.error}</Notice>}
      <p class="muted">Its files and settings are kept, so nothing has to be uploaded again.</p>
      <div class="row">
        <LinkButton kind="primary" icon={CopyPlus} href={`/new?from=${run.id}`}>
          Change it and run again
        </LinkButton>
        <Button icon={RotateCcw} busy={retry.busy} onClick={retry.run}>
          Run again as it is
        </Button>
      </div>
      <ErrorNotice error={retry.error} />
    </Card>
  );
}

function Given({ run }: { run: Run }) {
  const { data: methods } = useResource(loadMethods, null);
  const method = methods && [...methods.methods, methods.activity].find(({ name }) => name === run.method);
  const changed = {
    ...(method && changedFrom(defaultsOf(method.settings), run.settings)),
    ...(methods && changedFrom(defaultsOf(methods.preparation), run.preparation)),
  };
  const files = methods?.inputs.map(({ name, title }) => {
    const given = Object.values(run.inputs).filter(({ role }) => role === name);
    const links = given.map(({ dataset, filename }, index) => (
      <div key={index}>{dataset ? <a href={`/files/${dataset}`}>{filename}</a> : filename}</div>
    ));
    return given.length > 0 && { label: title, value: links };
  });
  return (
    <div class="columns">
      <Card title="Files">
        <Facts facts={files ?? []} />
      </Card>
      <Card title="Settings">
        <Facts
          facts={[
            { label: "Method", value: method?.title ?? run.method },
            ...Object.entries(changed).map(([name, value]) => ({ label: spelled(name), value: shown(value) })),
            { label: "Seed", value: String(run.seed) },
          ]}
        />
      </Card>
    </div>
  );
}
