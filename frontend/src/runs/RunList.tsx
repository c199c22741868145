import { CopyPlus, Link2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { hasAccounts, me } from "~/account/session";
import { answer, api } from "~/api/client";
import { useSettled } from "~/api/hooks";
import { usePaged } from "~/api/paged";
import { Meter } from "~/charts/Meter";
import { Entry, ItemActions, SearchBox } from "~/projects/items";
import { LinksDialog } from "~/projects/Links";
import { mayEdit, useProjects } from "~/projects/projects";
import { useMethodTitle } from "~/setup/methods";
import { dateTime, percent, plural } from "~/text/format";
import { Button } from "~/ui/Button";
import { Badge, Card } from "~/ui/Card";
import { useDialog } from "~/ui/dialogs";
import { Select } from "~/ui/Field";
import { Empty, Loaded, Stalled } from "~/ui/States";
import { Table } from "~/ui/Table";
import { isUnfinished, type Run, runAddress, runItem } from "./runs";

const STATES = [
  { value: "", label: "Every state" },
  { value: "succeeded", label: "Finished" },
  { value: "running", label: "Running" },
  { value: "queued", label: "Waiting" },
  { value: "failed", label: "Failed" },
  { value: "cancelled", label: "Cancelled" },
] as const;

function Outcome({ run }: { run: Run }) {
  switch (run.state) {
    case "succeeded":
      if (run.method === "activity")
        return <span title={run.verdict?.headline}>{run.verdict?.headline.split(". ")[0]}</span>;
      return (
        <span class="nowrap" title={run.verdict?.headline}>
          {run.selected ? `${plural(run.selected, "edge")} selected` : "No edge selected"}
        </span>
      );
    case "running":
      if (run.seconds_left === null) return <Badge level="warning">{run.stage}</Badge>;
      return (
        <span class="nowrap">
          <Meter share={run.progress} /> Running, {percent(run.progress)}
        </span>
      );
    case "queued":
      return <Badge level="info">Waiting</Badge>;
    default:
      return <Badge level={run.state === "failed" ? "error" : undefined}>{run.stage}</Badge>;
  }
}

/** The runs of one project, or of all that the user can see. */
export function RunList({ project }: { project?: string }) {
  const projects = useProjects();
  const titleOf = useMethodTitle();
  const [text, setText] = useState("");
  const [state, setState] = useState<Run["state"] | "">("");
  const filter = { project, search: useSettled(text), state: state || undefined };
  const runs = usePaged<Run>(
    (window, signal) => answer(api.GET("/api/v1/runs", { params: { query: { ...filter, ...window } }, signal })),
    filter,
    { changing: isUnfinished },
  );
  const [dialog, open] = useDialog(runs.reload);

  const details = (run: Run) => [
    titleOf(run.method),
    !project && projects.several && projects.named(run.project)?.name,
    run.user !== me().name && `by ${run.user}`,
  ];
  const entry = (run: Run) => (
    <Entry href={runAddress(run)} name={run.name} tags={run.tags} onTag={setText}>
      {details(run).filter(Boolean).join(" · ")}
    </Entry>
  );
  function actions(run: Run) {
    const { id, name, network } = run;
    const again = `Run ${name} again with a change`;
    const isEditable = mayEdit(projects.named(run.project));
    return (
      <div class="actions">
        {isEditable && network && hasAccounts.value && (
          <Button
            small
            kind="quiet"
            icon={Link2}
            title={`Links to ${name}`}
            onClick={() => open((close) => <LinksDialog network={network} onClose={close} />)}
          />
        )}
        <a class="button quiet compact icon-only" href={`/new?from=${id}`} title={again} aria-label={again}>
          <CopyPlus aria-hidden />
        </a>
        {isEditable && <ItemActions item={runItem(run)} open={open} />}
      </div>
    );
  }

  const isBare = runs.data?.total === 0 && !(text || filter.search || state || runs.loading);
  return (
    <Card
      title="Runs"
      actions={
        runs.data &&
        !isBare && (
          <>
            <Select<typeof state> bare label="State" value={state} onChange={setState} options={STATES} />
            <SearchBox label="Search the runs" value={text} onChange={setText} />
          </>
        )
      }
    >
      <Stalled resource={runs} />
      {isBare ? (
        <Empty title="No runs yet">
          Each run is kept here with its files and settings, so you can come back to it, or repeat it with a change.
        </Empty>
      ) : (
        <Loaded resource={runs}>
          {({ items }) => (
            <Table
              label="Runs"
              rows={items}
              paging={runs.paging}
              empty="No run fits this search."
              columns={[
                { key: "name", header: "Name", cell: entry },
                { key: "outcome", header: "Outcome", cell: (run) => <Outcome run={run} /> },
                { key: "started", header: "Started", numeric: true, cell: (run) => dateTime(run.created_at) },
                { key: "actions", header: "Actions", numeric: true, cell: actions },
              ]}
            />
          )}
        </Loaded>
      )}
      {dialog}
    </Card>
  );
}
