import { ClipboardList, Expand, House, Redo2, Route, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { count, plural } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import { useExplorer } from "../state/explorer";
import { isOverview, MOST_GENES } from "../state/view";
import { useShortcut } from "../useShortcut";
import { ListDialog } from "./ListDialog";
import { useNeighbours } from "./neighbours";
import { PathDialog } from "./PathDialog";
import type { Drawn } from "./useDrawn";

const LOOK = { kind: "quiet", small: true } as const;

export function Toolbar({ drawn }: { drawn: Drawn }) {
  const explorer = useExplorer();
  const { history, view } = explorer;
  const neighbours = useNeighbours();
  const [dialog, setDialog] = useState<"list" | "path">();
  const close = () => setDialog(undefined);
  useShortcut(
    (event) => (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z",
    (event) => (event.shiftKey ? history.redo() : history.undo()),
  );
  return (
    <div class="toolbar">
      <div class="toolbar-buttons">
        <Button {...LOOK} icon={Undo2} title="Undo" disabled={!history.canUndo} onClick={() => history.undo()} />
        <Button {...LOOK} icon={Redo2} title="Redo" disabled={!history.canRedo} onClick={() => history.redo()} />
        <hr />
        <Button
          {...LOOK}
          icon={House}
          pressed={isOverview(view)}
          onClick={() => explorer.show([], { overview: explorer.opening.overview })}
        >
          Overview
        </Button>
        <Button {...LOOK} icon={ClipboardList} onClick={() => setDialog("list")}>
          Paste genes
        </Button>
        <Button
          {...LOOK}
          icon={Expand}
          title="Add the strongest neighbours of every drawn gene"
          disabled={drawn.scene.nodes.length === 0}
          onClick={neighbours.addToAll}
        >
          Grow
        </Button>
        <Button {...LOOK} icon={Route} onClick={() => setDialog("path")}>
          Find paths
        </Button>
      </div>
      <Caption drawn={drawn} />
      {dialog === "list" && <ListDialog onClose={close} />}
      {dialog === "path" && <PathDialog onClose={close} />}
    </div>
  );
}

/** Says what is drawn and what is not, with a way to draw more. */
function Caption({ drawn: { subgraph } }: { drawn: Drawn }) {
  const explorer = useExplorer();
  const { view } = explorer;
  const { genes, edges, total_edges, omitted_genes } = subgraph;
  const doubled = (size: number) => Math.min(MOST_GENES, 2 * size);
  const thinned = total_edges > edges.length;
  let more: { label: string; act: () => void } | undefined;
  if (isOverview(view)) {
    // The overview leaves out a gene whose only partner did not fit, so a full one can be a little short.
    if (genes.length >= 0.9 * view.overview || thinned)
      more = { label: "Draw more", act: () => explorer.change({ overview: doubled(view.overview) }) };
  } else if (omitted_genes > 0) {
    more = {
      label: `${count(omitted_genes)} more`,
      act: () => explorer.change({ neighbours: doubled(view.neighbours) }),
    };
  } else if (thinned && view.edges === "best") {
    more = { label: "Draw all", act: () => explorer.change({ edges: "all" }) };
  }
  return (
    <p class="caption hint">
      Drawn: {plural(genes.length, "gene")},{" "}
      {thinned ? `${count(edges.length)} of their ${count(total_edges)} edges` : plural(edges.length, "edge")}
      {more && (
        <>
          {" · "}
          <TextButton onClick={more.act}>{more.label}</TextButton>
        </>
      )}
    </p>
  );
}
