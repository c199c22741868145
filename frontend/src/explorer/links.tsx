/** Names that lead somewhere when clicked. */

import { Fragment } from "preact";
import { count } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { elementId } from "./drawing/scene";
import { signColour, signWords } from "./network/compose";
import { NETWORK, useExplorer } from "./state/explorer";
import type { Edge, GeneName } from "./types";

/** Beside the canvas it opens the gene's card and leaves the picture alone. From elsewhere it also draws the gene. */
export function GeneLink({ gene }: { gene: GeneName }) {
  const explorer = useExplorer();
  const open = () =>
    explorer.place.value === NETWORK ? explorer.select(elementId("gene", gene.id)) : explorer.goTo(gene.id);
  return <TextButton onClick={open}>{gene.label}</TextButton>;
}

export function GeneLinks({
  genes,
  total = genes.length,
  most = 8,
}: {
  genes: readonly GeneName[];
  total?: number;
  most?: number;
}) {
  const shown = genes.slice(0, most);
  return (
    <span class="gene-links">
      {shown.map((gene, index) => (
        <Fragment key={gene.id}>
          {index > 0 && ", "}
          <GeneLink gene={gene} />
        </Fragment>
      ))}
      {total > shown.length && <span class="muted"> and {count(total - shown.length)} more</span>}
    </span>
  );
}

export const regulatorOf = (edge: Pick<Edge, "regulator" | "regulator_label">): GeneName => ({
  id: edge.regulator,
  label: edge.regulator_label,
});
export const targetOf = (edge: Pick<Edge, "target" | "target_label">): GeneName => ({
  id: edge.target,
  label: edge.target_label,
});

/** The edge as the canvas draws it, in the height of a letter. */
export function EdgeGlyph({ edge }: { edge: Pick<Edge, "sign" | "directed"> }) {
  const head = edge.sign === -1 ? "M17 1v10" : "M12 2l5 4-5 4";
  return (
    <svg class="glyph" width={19} height={12} viewBox="0 0 19 12" role="img" aria-label={signWords(edge)}>
      <title>{signWords(edge)}</title>
      <path d={`M1 6h16${edge.directed ? head : ""}`} fill="none" stroke={signColour(edge.sign)} stroke-width={1.8} />
    </svg>
  );
}
