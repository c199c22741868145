import { useState } from "preact/hooks";
import { Button } from "~/ui/Button";
import { Empty, Failure } from "~/ui/States";
import { Tabs } from "~/ui/Tabs";
import { Inspector } from "../cards/Inspector";
import { Drawing } from "../drawing/Drawing";
import { selectionOf } from "../drawing/scene";
import { useExplorer } from "../state/explorer";
import { Caption } from "./Caption";
import { FilterPanel } from "./FilterPanel";
import { GeneSearch } from "./GeneSearch";
import { useNeighbours } from "./neighbours";
import { SavedViews } from "./SavedViews";
import { StylePanel } from "./StylePanel";
import { TableDrawer } from "./TableDrawer";
import { Toolbar } from "./Toolbar";
import type { Drawn } from "./useDrawn";
import "./network.css";

const PANELS = ["Filter", "Style", "Views"].map((label) => ({ value: label, label }));

export function NetworkSection({ drawn }: { drawn: Drawn }) {
  const explorer = useExplorer();
  const [panel, setPanel] = useState("Filter");
  const neighbours = useNeighbours();
  const ifGene = (act: (gene: string) => void) => (id: string) => {
    const selection = selectionOf(id);
    if (selection?.kind === "gene") act(selection.name);
  };
  const reset = (
    <Button onClick={() => explorer.show([], { filter: explorer.opening.filter })}>Back to the opening view</Button>
  );
  return (
    <div class="network">
      <section class="network-controls" aria-label="Controls">
        <GeneSearch label="Find a gene" shortcut onPick={(gene) => explorer.goTo(gene.id)} />
        <Tabs label="Controls" options={PANELS} value={panel} onChange={setPanel} />
        <div class="network-panel" role="tabpanel" aria-label={panel}>
          {panel === "Filter" && <FilterPanel />}
          {panel === "Style" && <StylePanel drawn={drawn} />}
          {panel === "Views" && <SavedViews drawn={drawn} />}
        </div>
      </section>
      <div class="network-centre">
        <Toolbar openViews={() => setPanel("Views")} />
        {drawn.error ? (
          <div class="drawing">
            <Failure error={drawn.error} retry={drawn.retry} action={reset} />
          </div>
        ) : (
          <Drawing
            scene={drawn.scene}
            layout={explorer.view.layout}
            arrangement={explorer.arrangement}
            onArrange={(arrangement, byUser) => explorer.arrange(arrangement, byUser)}
            waiting={drawn.waiting}
            selected={explorer.selected.value}
            onSelect={(id) => explorer.select(id)}
            onOpen={ifGene((gene) => neighbours.add(gene, "both"))}
            onRemove={ifGene((gene) => explorer.hide([gene]))}
          >
            {drawn.scene.nodes.length > 0 && <Caption subgraph={drawn.subgraph} />}
            {drawn.scene.nodes.length === 0 &&
              (explorer.summary.record.edges > 0 ? (
                <Empty title="No edge passes this filter" action={reset}>
                  Loosen a condition on the left. The number beside each says what it would keep.
                </Empty>
              ) : (
                <Empty title="The method ranked no edges">The verdict and the record say why.</Empty>
              ))}
          </Drawing>
        )}
        <TableDrawer values={drawn.values} />
      </div>
      <Inspector />
    </div>
  );
}
