import { Copy, Download, FileText, Image as ImageIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAction, useResource } from "~/api/hooks";
import { list, plural } from "~/text/format";
import { Button, CopyButton, LinkButton, TextButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { download, fileName } from "~/ui/download";
import { Segmented } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { Empty, Failure, Loaded } from "~/ui/States";
import { NetworkFigure } from "../drawing/NetworkFigure";
import { pngPicture, svgPicture } from "../drawing/pictures";
import type { Positions } from "../layout/arrangement";
import { isPlaced, positionsFor } from "../layout/background";
import { valuesInUse } from "../network/paint";
import type { Drawn } from "../network/useDrawn";
import { NETWORK, useExplorer } from "../state/explorer";
import { viewState } from "../state/saved";
import "./publish.css";

const ASPECT = 1.3;

const FORMATS = [
  { format: "tsv", label: "TSV", use: "R, Python" },
  { format: "xlsx", label: "Excel", use: "A supplementary table" },
  { format: "graphml", label: "GraphML", use: "networkx, igraph, Gephi" },
  { format: "cx2", label: "CX2", use: "NDEx, Cytoscape" },
  { format: "cyjs", label: "Cytoscape JSON", use: "Cytoscape.js" },
  { format: "sif", label: "SIF", use: "Pairs, with no values" },
] as const;

const SCOPES = [
  { value: "all", label: "Whole ranking" },
  { value: "filtered", label: "Filtered network" },
  { value: "view", label: "What is drawn" },
] as const;

interface Pictured {
  drawn: Drawn;
  positions: Positions | undefined;
}

export function PublishSection({ drawn }: { drawn: Drawn }) {
  const explorer = useExplorer();
  const { scene, waiting } = drawn;
  const { arrangement, view } = explorer;
  const positions = !waiting && isPlaced(scene, arrangement.positions) ? arrangement.positions : undefined;
  // An address can lead straight here, before the canvas has placed anything.
  const placing = useResource(
    async (signal) => {
      if (waiting || positions) return;
      explorer.arrange(
        { ...arrangement, positions: await positionsFor(scene, view.layout, arrangement, ASPECT, signal) },
        false,
      );
    },
    [waiting, !positions, scene.nodes.map(({ id }) => id)],
  );
  return (
    <div class="sheet columns publish">
      <div class="stack">
        {drawn.error ? (
          <Failure error={drawn.error} retry={drawn.retry} />
        ) : (
          <Loaded resource={{ ...placing, data: positions }} label="Drawing">
            {(positions) => positions && <Picture drawn={drawn} positions={positions} />}
          </Loaded>
        )}
        <Report drawn={drawn} positions={positions} />
      </div>
      <div class="stack">
        <Tables drawn={drawn} positions={positions} />
        <Methods />
      </div>
    </div>
  );
}

function Picture({ drawn: { scene }, positions }: { drawn: Drawn; positions: Positions }) {
  const explorer = useExplorer();
  const subject = { scene, positions, title: explorer.summary.name };
  const png = useAction(async () => download(fileName(subject.title, "png"), await pngPicture(subject)));
  const change = <TextButton onClick={() => explorer.open(NETWORK)}>Change the picture</TextButton>;
  if (scene.nodes.length === 0) return <Empty title="Nothing is drawn" action={change} />;
  const actions = (
    <>
      <Button
        small
        kind="primary"
        icon={Download}
        onClick={() => download(fileName(subject.title, "svg"), svgPicture(subject))}
      >
        SVG
      </Button>
      <Button small icon={ImageIcon} busy={png.busy} onClick={png.run}>
        PNG
      </Button>
    </>
  );
  return (
    <Card title="Figure" actions={actions}>
      <div class="proof" role="img" aria-label="The figure as it will be saved">
        <NetworkFigure {...subject} />
      </div>
      <p class="hint">The SVG’s text can be edited. The PNG prints a full page at 600 dots an inch. {change}</p>
      <ErrorNotice error={png.error} />
    </Card>
  );
}

function Tables({ drawn: { subgraph, scene, values: all }, positions }: Pictured) {
  const { ask, summary, view } = useExplorer();
  const values = valuesInUse(view, all);
  const [scope, setScope] = useState<(typeof SCOPES)[number]["value"]>("all");
  const counts = useResource((signal) => ask.counts(view.filter, signal), view.filter);
  const edges = { all: summary.record.edges, filtered: counts.data?.edges, view: subgraph.edges.length }[scope];
  const hint = {
    all: "best first, with a column that marks the selected ones",
    filtered: "all that pass the filter, drawn or not",
    view: "exactly those of the figure, with the genes’ places where the format holds them",
  }[scope];
  const save = useAction(async (format: (typeof FORMATS)[number]["format"]) => {
    const part = {
      all: { filter: format === "sif" ? { selected: true } : {} },
      filtered: { filter: view.filter },
      view: positions && { ...viewState(view, scene, positions), ranks: subgraph.edges.map(({ rank }) => rank) },
    }[scope];
    const name = scope === "view" ? `${summary.name} view` : summary.name;
    download(fileName(name, format), await ask.exportView({ ...part, format, values }));
  });
  return (
    <Card title="Data">
      <Segmented
        bare
        label="Edges to export"
        options={SCOPES}
        value={scope}
        onChange={setScope}
        hint={`${edges === undefined ? "Edges" : plural(edges, "edge")}: ${hint}.${values ? ` With ${list(values.columns.map(({ name }) => name))}.` : ""}`}
      />
      <div class="formats">
        {FORMATS.map(({ format, label, use }) => (
          <div key={format} class="stack tight">
            {scope === "view" || values ? (
              <Button icon={Download} disabled={scope === "view" && !positions} onClick={() => save.run(format)}>
                {label}
              </Button>
            ) : (
              <LinkButton
                icon={Download}
                download
                href={ask.exportAddress({ ...(scope === "filtered" && view.filter), format })}
              >
                {label}
              </LinkButton>
            )}
            <span class="hint">{format === "sif" && scope === "all" ? "Selected pairs only" : use}</span>
          </div>
        ))}
      </div>
      <ErrorNotice error={save.error} />
    </Card>
  );
}

function Report({ drawn: { scene }, positions }: Pictured) {
  const { ask, summary, view, reachesProject } = useExplorer();
  const save = useAction(async (positions: Positions) =>
    download(
      fileName(`${summary.name} report`, "html"),
      await ask.report(viewState(view, scene, positions), (reachesProject && view.sets) || undefined),
    ),
  );
  const action = (
    <Button
      small
      icon={FileText}
      busy={save.busy}
      disabled={!positions}
      onClick={() => positions && save.run(positions)}
    >
      Download the report
    </Button>
  );
  return (
    <Card
      title="Report"
      actions={action}
      lead="One HTML file that opens anywhere, with the verdict, the drawn genes, regulons, modules and the methods. It has enrichment too, once you choose gene sets under Analyse."
    >
      <ErrorNotice error={save.error} />
    </Card>
  );
}

function Methods() {
  const { ask, summary } = useExplorer();
  const resource = useResource(ask.methods, summary.id);
  return (
    <Loaded resource={resource}>
      {({ paragraph, citations, command }) => (
        <>
          <Card
            title="Methods"
            actions={
              <CopyButton small icon={Copy} text={[paragraph, "", ...citations].join("\n").trim()}>
                Copy the methods
              </CopyButton>
            }
          >
            <p class="manuscript">{paragraph}</p>
            <ul class="citations hint">
              {citations.map((citation) => (
                <li key={citation}>{citation}</li>
              ))}
            </ul>
          </Card>
          {command && (
            <Card
              title="Repeat the run"
              actions={
                <CopyButton small icon={Copy} text={command}>
                  Copy the command
                </CopyButton>
              }
            >
              <pre>{command}</pre>
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}
