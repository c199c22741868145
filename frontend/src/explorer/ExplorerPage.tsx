import { CopyPlus, FileQuestion, Link2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useRoute } from "preact-iso";
import { ActivitySection } from "~/activity/ActivitySection";
import { ScoreRegulators } from "~/activity/ScoreRegulators";
import { shareSecret } from "~/api/client";
import { useResource } from "~/api/hooks";
import { PendingPage, useTitle } from "~/app/Page";
import { fileNames, useRunFiles } from "~/runs/files";
import { count, plural } from "~/text/format";
import { Button, LinkButton } from "~/ui/Button";
import { Badge } from "~/ui/Card";
import { Tabs } from "~/ui/Tabs";
import { AnalyseSection } from "./analyse/AnalyseSection";
import { CompareSection } from "./compare/CompareSection";
import { DynamicsSection } from "./dynamics/DynamicsSection";
import { loadSummary } from "./early";
import { EvaluateSection } from "./evaluate/EvaluateSection";
import { warmUp } from "./layout/background";
import { NetworkSection } from "./network/NetworkSection";
import { type Drawn, useDrawn } from "./network/useDrawn";
import { PublishSection } from "./publish/PublishSection";
import { ShareDialog } from "./publish/ShareDialog";
import { questions } from "./questions";
import { RecordSection } from "./record/RecordSection";
import { Explorer, ExplorerContext, NETWORK, useExplorer } from "./state/explorer";
import { followAddress, useAddress } from "./state/useAddress";
import "./explorer.css";

export default function ExplorerPage() {
  const id = useRoute().params.id as string;
  return <Opening key={id} id={id} />;
}

function Opening({ id }: { id: string }) {
  const resource = useResource(async (signal) => {
    warmUp();
    const ask = questions(id);
    const [summary, own] = [await loadSummary(id, signal), !shareSecret()];
    // Whoever made a read-only link sees under it what its readers see.
    const explorer = new Explorer({ ...summary, may_edit: summary.may_edit && own }, ask, own);
    await followAddress(explorer, true);
    return explorer;
  }, id);
  if (!resource.data) return <PendingPage title="Network" resource={resource} />;
  return (
    <ExplorerContext.Provider value={resource.data}>
      <Sections />
    </ExplorerContext.Provider>
  );
}

function Sections() {
  const explorer = useExplorer();
  const { summary, place, reachesProject } = explorer;
  const { record } = summary;
  const drawn = useDrawn(explorer);
  useTitle(summary.name);
  useAddress(explorer);
  const network = { value: NETWORK, label: "Network", content: <NetworkSection drawn={drawn} /> };
  const sections = [
    record.method === "activity" && { value: "activity", label: "Activity", content: <ActivitySection /> },
    network,
    summary.has_dynamics && { value: "dynamics", label: "Dynamics", content: <DynamicsSection /> },
    { value: "analyse", label: "Analyse", content: <AnalyseSection /> },
    { value: "compare", label: "Compare", content: <CompareSection /> },
    // Its edges are the prior's, so a score against known edges would say nothing.
    reachesProject &&
      record.method !== "activity" && { value: "evaluate", label: "Evaluate", content: <EvaluateSection /> },
    { value: "publish", label: "Publish", content: <PublishSection drawn={drawn} /> },
    { value: "record", label: "Record", content: <RecordSection /> },
  ].filter((section) => section !== false);
  const open = sections.find(({ value }) => value === place.value.split("/")[0]) ?? network;
  const size = [
    record.method,
    `${count(record.genes)} genes`,
    record.samples > 0 && plural(record.samples, String(record.fitted.unit ?? "samples").slice(0, -1)),
  ];
  return (
    <div class="explorer">
      <div class="explorer-head">
        <div class="explorer-title">
          <h1 title={summary.name}>{summary.name}</h1>
          <p class="hint">{size.filter(Boolean).join(" · ")}</p>
        </div>
        <Tabs label="Sections" options={sections} value={open.value} onChange={(value) => explorer.open(value)} />
        <Actions drawn={drawn} />
      </div>
      <div class="explorer-body" role="tabpanel" aria-label={open.label} key={open.value}>
        {open.content}
      </div>
    </div>
  );
}

function Actions({ drawn }: { drawn: Drawn }) {
  const explorer = useExplorer();
  const { summary } = explorer;
  const [sharing, setSharing] = useState(false);
  const lacking = useRunFiles(summary.may_edit ? summary.run : null).data?.filter(({ usable }) => !usable) ?? [];
  if (!summary.may_edit)
    return (
      <div class="explorer-actions">
        <Badge>Read-only</Badge>
      </div>
    );
  return (
    <div class="explorer-actions">
      {lacking.length === 0 && <ScoreRegulators />}
      {lacking.length > 0 && (
        <Button
          small
          icon={FileQuestion}
          title={`The run cannot be repeated without ${fileNames(lacking)}`}
          onClick={() => explorer.open("record")}
        >
          Files not shared
        </Button>
      )}
      {summary.run && lacking.length === 0 && (
        <LinkButton
          small
          icon={CopyPlus}
          href={`/new?from=${summary.run}`}
          title="Run again on the same files, with a change"
        >
          Clone
        </LinkButton>
      )}
      <Button small icon={Link2} onClick={() => setSharing(true)}>
        Share
      </Button>
      {sharing && <ShareDialog drawn={drawn} onClose={() => setSharing(false)} />}
    </div>
  );
}
