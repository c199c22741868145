import { useState } from "preact/hooks";
import { LinksDialog } from "~/projects/Links";
import { list, plural } from "~/text/format";
import { Checkbox } from "~/ui/Field";
import { valuesInUse } from "../network/paint";
import { stateOf, withoutValues } from "../network/saving";
import type { Drawn } from "../network/useDrawn";
import { useExplorer } from "../state/explorer";

/** Makes links that open on the view at hand. */
export function ShareDialog({ drawn, onClose }: { drawn: Drawn; onClose: () => void }) {
  const explorer = useExplorer();
  // Values whose file this user cannot read came with a saved view, which may be a colleague's.
  const [sharesValues, setSharesValues] = useState(Boolean(drawn.table.data));
  const values = explorer.view.table ? valuesInUse(explorer.view, drawn.values) : undefined;
  const view = explorer.view.table && !(values && sharesValues) ? withoutValues(explorer.view) : explorer.view;
  const opening = {
    // An address holds neither the genes' places nor uploaded values, so only a view with those needs keeping.
    view: () => (explorer.arrangement.pinned || view.table ? stateOf(explorer, drawn, view) : undefined),
    address: (saved: string) => explorer.addressOf({ ...view, saved }),
  };
  return (
    <LinksDialog network={explorer.summary.id} opening={opening} onClose={onClose}>
      {values && (
        <Checkbox
          label={`Give the new link the uploaded values in this view: ${list(values.columns.map(({ name }) => name))}, for ${plural(values.genes.length, "gene")}`}
          value={sharesValues}
          onChange={setSharesValues}
        />
      )}
    </LinksDialog>
  );
}
