import { answer, api, type Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import { bytes, count, duration, percent, plural } from "~/text/format";
import { Badge, Card, Facts } from "~/ui/Card";
import { Notice } from "~/ui/Notice";
import { Loaded, Stalled } from "~/ui/States";
import { type Column, Table } from "~/ui/Table";

const LOW_DISK = 0.05;

const JOBS: Record<Schema<"RunningJob">["kind"], string> = {
  read: "Reading a file",
  check: "Checking a run",
  prepare: "Starting a run",
  tasks: "Doing part of a run",
  finish: "Finishing a run",
  analysis: "Analysing a network",
};

const WORKERS: Column<Schema<"WorkerStatus">>[] = [
  { key: "name", header: "Worker", cell: (worker) => <span class="wraps">{worker.name}</span> },
  {
    key: "state",
    header: "State",
    cell: ({ warm, problem }) =>
      problem ? (
        <span class="wraps">
          <Badge level="error">Takes no jobs</Badge> It {problem}.
        </span>
      ) : (
        <Badge level={warm ? "good" : "info"}>{warm ? "Ready" : "Warming up"}</Badge>
      ),
  },
  {
    key: "limits",
    header: "Capacity",
    cell: ({ slots, threads, memory }) =>
      `${plural(slots, "job")} at once, with ${plural(threads, "thread")} and ${bytes(memory)} a job`,
  },
  {
    key: "jobs",
    header: "Doing now",
    cell: ({ jobs }) =>
      jobs.map((job) => `${JOBS[job.kind]} for ${job.user} (${percent(job.progress)})`).join("; ") || "Nothing",
  },
];

const QUEUE: Column<Schema<"UserQueue">>[] = [
  { key: "user", header: "User", cell: (row) => row.user },
  { key: "running", header: "Running", numeric: true, cell: (row) => count(row.running) },
  { key: "queued", header: "Waiting", numeric: true, cell: (row) => count(row.queued) },
  {
    key: "wait",
    header: "Longest wait",
    numeric: true,
    cell: (row) => (row.queued ? duration(row.longest_wait) : "–"),
  },
];

export function Status() {
  const status = useResource(
    (signal) => answer(api.GET("/api/v1/admin/status", { signal })),
    null,
    () => true,
  );
  return (
    <Loaded resource={status}>
      {({ database, workers, queue, runs, stalled, disk }) => (
        <>
          <Stalled resource={status} />
          {workers.length === 0 && (
            <Notice>
              On a lab server, start a worker with <code>regloom worker</code>.
            </Notice>
          )}
          {disk.free < LOW_DISK * disk.total && (
            <Notice level="warning">The disk is nearly full: {bytes(disk.free)} is left.</Notice>
          )}
          <Card>
            <Facts
              large
              facts={[
                {
                  label: "Runs going",
                  value: count(runs.running ?? 0),
                  meaning: `${count((runs.queued ?? 0) - stalled)} waiting${stalled ? `, ${count(stalled)} stalled with no worker` : ""}`,
                },
                {
                  label: "Runs finished",
                  value: count(runs.succeeded ?? 0),
                  meaning: `${count(runs.failed ?? 0)} failed, ${count(runs.cancelled ?? 0)} cancelled`,
                },
                { label: "Files", value: bytes(disk.files), meaning: "Uploads and prepared data" },
                {
                  label: "Networks",
                  value: bytes(disk.networks),
                  meaning: `In ${database === "sqlite" ? "SQLite" : "PostgreSQL"}`,
                },
                { label: "Free disk", value: bytes(disk.free), meaning: `Of ${bytes(disk.total)}` },
              ]}
            />
          </Card>
          <Card title="Workers">
            <Table label="Workers" columns={WORKERS} rows={workers} empty="No worker is running." />
          </Card>
          <Card title="Queue" lead="Users take turns, so one person's many runs do not hold up another's one.">
            <Table label="Queue" columns={QUEUE} rows={queue} empty="No job is running or waiting." />
          </Card>
        </>
      )}
    </Loaded>
  );
}
