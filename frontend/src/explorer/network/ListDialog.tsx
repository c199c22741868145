import { Button } from "~/ui/Button";
import { Dialog } from "~/ui/Dialog";
import { useExplorer } from "../state/explorer";
import { useGeneList } from "./GeneList";

export function ListDialog({ onClose }: { onClose: () => void }) {
  const explorer = useExplorer();
  const { field, genes } = useGeneList();
  function finish(how: "show" | "add") {
    explorer[how](genes);
    onClose();
  }
  return (
    <Dialog title="Paste a list of genes" onClose={onClose}>
      {field}
      <div class="row">
        <Button kind="primary" disabled={genes.length === 0} onClick={() => finish("show")}>
          Draw these genes
        </Button>
        <Button disabled={genes.length === 0} onClick={() => finish("add")}>
          Add to the view
        </Button>
      </div>
    </Dialog>
  );
}
