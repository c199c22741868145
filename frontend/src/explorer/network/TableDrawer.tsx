import { Download, List, Table2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, LinkButton } from "~/ui/Button";
import { Checkbox } from "~/ui/Field";
import { useExplorer } from "../state/explorer";
import type { GeneTable } from "../types";
import { valuesInUse } from "./paint";
import { EdgeTable, GenesTable } from "./tables";

const ROWS = 50;
const LOOK = { kind: "quiet", small: true } as const;

export function TableDrawer({ values }: { values?: GeneTable }) {
  const explorer = useExplorer();
  const { table: open, linked } = explorer.drawer.value;
  function change(changes: Partial<typeof explorer.drawer.value>) {
    explorer.drawer.value = { ...explorer.drawer.value, ...changes };
  }
  const toggle = (table: typeof open) => ({
    pressed: open === table,
    onClick: () => change({ table: open === table ? undefined : table }),
  });
  const { selection, view } = explorer;
  // The last gene is remembered, so that opening one of its edges does not change the table under the pointer.
  const [gene, setGene] = useState<string>();
  if (selection?.kind !== "edge" && gene !== selection?.name) setGene(selection?.name);
  const narrowed = linked && gene && selection?.kind !== "complex";
  return (
    <section class={`drawer${open ? " open" : ""}`} aria-label="Tables">
      <div class="drawer-bar">
        <Button {...LOOK} icon={Table2} {...toggle("edges")}>
          Edge table
        </Button>
        <Button {...LOOK} icon={List} {...toggle("genes")}>
          Gene table
        </Button>
        <div class="grow small">
          {open === "edges" && gene && (
            <Checkbox label="Only the chosen gene’s" value={linked} onChange={(linked) => change({ linked })} />
          )}
        </div>
        {!open && (
          <LinkButton
            {...LOOK}
            icon={Download}
            download
            href={explorer.ask.exportAddress({ ...view.filter, format: "tsv" })}
            title="The edges that pass the filter, as TSV"
          >
            Download edges
          </LinkButton>
        )}
      </div>
      {open === "edges" && (
        <EdgeTable filter={narrowed ? { ...view.filter, genes: [gene] } : view.filter} limit={ROWS} />
      )}
      {open === "genes" && <GenesTable filter={view.filter} limit={ROWS} values={valuesInUse(view, values)} />}
    </section>
  );
}
