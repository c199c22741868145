import { useState } from "preact/hooks";
import { ActionDialog } from "~/ui/dialogs";
import { Checkbox, TextField } from "~/ui/Field";
import type { Draft } from "./draft";
import { type ListRole, listsText } from "./geneLists";
import { pasteGenes } from "./pasting";

/** For a user who has a list of genes, and no matrix. */
export function PasteGenes({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const [lists, setLists] = useState({ expression: "", down: "", background: "" });
  const [isUp, setUp] = useState(false);
  const bound = (role: ListRole) => ({
    value: lists[role],
    onChange: (text: string) => setLists({ ...lists, [role]: text }),
  });
  const hasDown = Boolean(lists.down.trim());
  const add = () => pasteGenes(draft, listsText(lists, isUp));
  return (
    <ActionDialog title="Paste a list of genes" verb="Use these" act={add} onClose={onClose}>
      <TextField
        label="Genes"
        hint="Symbols or identifiers: one a line, or separated by commas."
        required={!hasDown}
        rows={7}
        {...bound("expression")}
      />
      <Checkbox label="These all went up" value={isUp || hasDown} disabled={hasDown} onChange={setUp} />
      <TextField label="Genes that went down (optional)" rows={3} {...bound("down")} />
      <TextField
        label="Background (optional)"
        hint="All the genes that were measured. Without it, regulators of whatever your tissue expresses come out ahead."
        rows={3}
        {...bound("background")}
      />
    </ActionDialog>
  );
}
