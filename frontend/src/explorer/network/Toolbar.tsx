import { ClipboardList, Expand, House, ImageDown, Redo2, Route, Save, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";

import { Button } from "~/ui/Button";
import { useExplorer } from "../state/explorer";
import { isOverview } from "../state/view";
import { useShortcut } from "../useShortcut";
import { ListDialog } from "./ListDialog";
import { useNeighbours } from "./neighbours";
import { PathDialog } from "./PathDialog";

const LOOK = { kind: "quiet", small: true } as const;

export function Toolbar({ openViews }: { openViews: () => void }) {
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
          disabled={explorer.drawn.length === 0}
          onClick={neighbours.addToAll}
        >
          Grow
        </Button>
        <Button {...LOOK} icon={Route} onClick={() => setDialog("path")}>
          Find paths
        </Button>
      </div>
      <div class="toolbar-buttons">
        {explorer.summary.may_edit && explorer.isUnsaved && (
          <Button small icon={Save} title="Save this view" onClick={openViews}>
            Unsaved
          </Button>
        )}
        <Button {...LOOK} icon={ImageDown} onClick={() => explorer.open("publish")}>
          Export
        </Button>
      </div>
      {dialog === "list" && <ListDialog onClose={close} />}
      {dialog === "path" && <PathDialog onClose={close} />}
    </div>
  );
}
