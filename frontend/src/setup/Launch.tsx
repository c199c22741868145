import { Play } from "lucide-preact";
import { useRef } from "preact/hooks";
import { useLocation } from "preact-iso";
import { me } from "~/account/session";
import { messageOf } from "~/api/errors";
import { useAction } from "~/api/hooks";
import { isReadAs } from "~/files/options";
import { projectOptions, useProjects, workplaces } from "~/projects/projects";
import { runAddress } from "~/runs/runs";
import { bytes, duration, plural } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import { Facts } from "~/ui/Card";
import { Clock } from "~/ui/Clock";
import { Form, Select, TextField } from "~/ui/Field";
import { ErrorNotice, Notice } from "~/ui/Notice";
import { toast } from "~/ui/toast";
import type { Draft, Run } from "./draft";
import { endDraft } from "./drafts";
import type { Method, Methods } from "./methods";
import { isOfQuality } from "./QualityCard";
import { changedFrom, defaultsOf, shown, spelled, type Values } from "./schema";
import { LACKS_PRIOR, RUN_DEFAULTS, submit } from "./submitting";
import type { DryRun } from "./useCheck";

interface Props {
  draft: Draft;
  check: DryRun;
  method: Method;
  methods: Methods;
}

/** The panel that stays in view: what the run will cost, why it cannot start, and the button. */
export function Launch({ draft, check, method, methods }: Props) {
  const { route } = useLocation();
  const projects = useProjects();
  const places = workplaces(projects.all);
  const { origin } = draft;
  const obstacle = draft.obstacle ?? (draft.lacksPrior && !check.loading ? LACKS_PRIOR : undefined);
  const { name, project } = draft.choices.value;
  const { matrix } = draft;
  const { estimate, loading } = check;
  const refusal = loading ? undefined : check.refusal;
  const beside = places.find(({ id }) => id === (origin ?? matrix?.state.dataset)?.project)?.id ?? me().home;

  // A failure to start is shown only until something is changed.
  const attempt = JSON.stringify([draft.slots.value.map((slot) => slot.key), draft.choices.value]);
  const tried = useRef("");
  const start = useAction(async () => {
    tried.current = attempt;
    const run = await submit(draft, loading || !estimate || Boolean(draft.edits));
    endDraft(draft);
    // A long upload leaves time to go to another page.
    if (location.pathname === "/new") route(runAddress(run, draft.used("reference")?.ready?.id));
    else toast(`${run.name} has started.`);
  });
  return (
    <aside class="card launch" aria-label="Start the run">
      <Form onSubmit={start.run}>
        <TextField
          label="Name of the run"
          hint="It is the title of the report."
          placeholder={origin ? `${origin.name} (clone)` : matrix ? `${matrix.name} (${method.name})` : "Optional"}
          value={name ?? ""}
          onChange={(name) => draft.choose({ name })}
        />
        {places.length > 1 && (
          <Select
            label="Project"
            value={project ?? beside}
            options={projectOptions(places)}
            onChange={(project) => draft.choose({ project })}
          />
        )}
        <Cost draft={draft} check={check} method={method} />
        {origin && <Changes draft={draft} origin={origin} method={method} methods={methods} />}
        {refusal && <Notice level="error">{refusal}</Notice>}
        {check.error !== undefined && (
          <>
            <ErrorNotice error={check.error} />
            <TextButton onClick={check.reload}>Check again</TextButton>
          </>
        )}
        {!obstacle && tried.current === attempt && messageOf(start.error) !== refusal && (
          <ErrorNotice error={start.error} />
        )}
        <div class="stack start">
          <Button
            submit
            kind="primary"
            icon={Play}
            busy={start.busy}
            disabled={Boolean(obstacle || (refusal && !draft.edits))}
          >
            Run
          </Button>
          <p class="hint wraps" role="status">
            {obstacle ?? <Status draft={draft} check={check} isStarting={start.busy} />}
          </p>
        </div>
      </Form>
    </aside>
  );
}

function Status({ draft, check, isStarting }: Pick<Props, "draft" | "check"> & { isStarting: boolean }) {
  const warnings = check.notices?.filter((notice) => notice.level === "warning") ?? [];
  const waiting = isStarting
    ? "It starts once the files are read."
    : "Press Run at any time: it starts once the files are read.";
  if (draft.isBusy) return <>{waiting}</>;
  if (isStarting)
    return (
      <>
        Checking the data, and starting. <Clock />
      </>
    );
  if (draft.edits) return <>Your edits to the design will be used.</>;
  if (check.loading)
    return (
      <>
        Checking the data. You need not wait for that. <Clock />
      </>
    );
  if (check.isKept) return <>A file is used as the original run read it, so there is no preview.</>;
  if (!check.estimate || check.refusal) return null;
  if (warnings.length === 0) return <>Ready.</>;
  return (
    <>
      Ready, with <a href={warnings.some(isOfQuality) ? "#quality" : "#data"}>{plural(warnings.length, "warning")}</a>{" "}
      to read first.
    </>
  );
}

function Cost({ draft, check, method }: Omit<Props, "methods">) {
  const { estimate, loading } = check;
  const pending = loading ? "…" : "–";
  return (
    <div aria-busy={loading}>
      <Facts
        facts={[
          { label: "Method", value: !draft.method && loading ? pending : <a href="#method">{method.title}</a> },
          { label: "Time", value: estimate ? roughly(estimate.seconds) : pending },
          { label: "Memory", value: estimate ? `About ${bytes(Number(estimate.memory.toPrecision(2)))}` : pending },
        ]}
      />
    </div>
  );
}

const roughly = (seconds: number) =>
  seconds < 3 ? "A moment" : `About ${duration(Number(seconds.toPrecision(seconds < 60 ? 1 : 2)))}`;

function Changes({ draft, origin, method, methods }: Omit<Props, "check"> & { origin: Run }) {
  const { settings } = draft;
  const { preparation, seed = RUN_DEFAULTS.seed, max_edges = RUN_DEFAULTS.max_edges } = draft.choices.value;
  const differences = (before: Values, after: Values) =>
    Object.entries(changedFrom(before, after)).map(
      ([key, now]) => `${spelled(key)}: ${shown(before[key])} → ${shown(now)}`,
    );
  const files = methods.inputs.flatMap((role) => {
    const [slots, before] = [draft.filling(role), Object.values(origin.inputs).filter((was) => was.role === role.name)];
    if (slots.some((slot) => slot.keptAs)) return [];
    const earlier = slots.map((slot) => before.find((was) => was.dataset === slot.state.dataset?.id));
    if (slots.length !== before.length || earlier.includes(undefined)) {
      return `${role.title}: ${slots.map((slot) => slot.name).join(", ") || "left out"}`;
    }
    const isReread = slots.some(({ ready }, index) => ready && !isReadAs(ready, earlier[index]?.options ?? {}));
    return isReread ? `${role.title}: read differently` : [];
  });
  const isSameMethod = method.name === origin.method;
  const changes = [
    ...files,
    ...differences(origin, { method: method.name, seed, max_edges }),
    ...differences(isSameMethod ? origin.settings : defaultsOf(method.settings), {
      ...defaultsOf(method.settings),
      ...settings,
    }),
    ...differences(origin.preparation, { ...defaultsOf(methods.preparation), ...preparation }),
  ];
  return (
    <section class="stack tight small" aria-label="Changes from the original">
      <strong>Changes from the original</strong>
      {changes.map((change) => (
        <p key={change} class="wraps">
          {change}
        </p>
      ))}
      {changes.length === 0 && <p class="muted">None yet.</p>}
    </section>
  );
}
