import { Copy, Download, FileText, Image as ImageIcon } from "lucide-preact";
import { useAction, useResource } from "~/api/hooks";
import { Button, CopyButton, TextButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { download, fileName } from "~/ui/download";
import { ErrorNotice } from "~/ui/Notice";
import { Empty, Failure, Loaded } from "~/ui/States";
import { isBeingWritten, saveWritten } from "~/ui/writing";
import { NetworkFigure } from "../drawing/NetworkFigure";
import { pngPicture, svgPicture } from "../drawing/pictures";
import type { Positions } from "../layout/arrangement";
import { isPlaced, positionsFor } from "../layout/background";
import type { Drawn } from "../network/useDrawn";
import { NETWORK, useExplorer } from "../state/explorer";
import { viewState } from "../state/saved";
import { DataCard } from "./DataCard";
import "./publish.css";

/** Width over height of a figure that is laid out here, which suits the top half of a page. */
const ASPECT = 1.3;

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
        <DataCard drawn={drawn} positions={positions} />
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

function Report({ drawn: { scene }, positions }: Pictured) {
  const { ask, summary, view, reachesProject } = useExplorer();
  const name = fileName(`${summary.name} report`, "html");
  const save = (positions: Positions) =>
    saveWritten(name, (signal) =>
      ask.report(viewState(view, scene, positions), (reachesProject && view.sets) || undefined, signal),
    );
  const action = (
    <Button
      small
      icon={FileText}
      busy={isBeingWritten(name)}
      disabled={!positions}
      onClick={() => positions && save(positions)}
    >
      Download the report
    </Button>
  );
  return (
    <Card
      title="Report"
      actions={action}
      lead="One HTML file that opens anywhere, with the verdict, the drawn genes, regulons, modules and the methods. It has enrichment too, once you choose gene sets under Analyse."
    />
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
