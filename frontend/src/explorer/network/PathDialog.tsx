import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { plural } from "~/text/format";
import { Button } from "~/ui/Button";
import { Dialog } from "~/ui/Dialog";
import { Checkbox } from "~/ui/Field";
import { Notices } from "~/ui/Notice";
import { Loaded } from "~/ui/States";
import { useExplorer } from "../state/explorer";
import type { GeneName } from "../types";
import { GeneField } from "./GeneSearch";

export function PathDialog({ onClose }: { onClose: () => void }) {
  const explorer = useExplorer();
  const [source, setSource] = useState<GeneName>();
  const [target, setTarget] = useState<GeneName>();
  const [directed, setDirected] = useState(true);
  const query = source && target && { ...explorer.view.filter, source: source.id, target: target.id, directed };
  const found = useResource(async (signal) => (query ? explorer.ask.paths(query, signal) : null), query);
  function draw(genes: string[]) {
    explorer.show(genes);
    onClose();
  }
  return (
    <Dialog title="Paths between two genes" onClose={onClose}>
      <div class="stack paths">
        <GeneField label="From gene" chosen={source} onPick={setSource} />
        <GeneField label="To gene" chosen={target} onPick={setTarget} />
        <Checkbox label="Follow the direction of regulation" value={directed} onChange={setDirected} />
        <Loaded resource={found}>
          {(answer) => {
            if (!answer) return <p class="muted">Paths run through the whole filtered network, drawn or not.</p>;
            const labels = new Map(answer.subgraph.genes.map((gene) => [gene.id, gene.label]));
            return (
              <>
                <Notices notices={answer.notices} />
                {answer.paths.map(({ genes, edges }) => (
                  <p key={edges.join()}>{genes.map((gene) => labels.get(gene)).join(directed ? " → " : " – ")}</p>
                ))}
                {answer.paths.length > 0 && (
                  <Button kind="primary" disabled={found.loading} onClick={() => draw([...labels.keys()])}>
                    Draw {plural(answer.paths.length, "shortest path")}
                  </Button>
                )}
              </>
            );
          }}
        </Loaded>
      </div>
    </Dialog>
  );
}
