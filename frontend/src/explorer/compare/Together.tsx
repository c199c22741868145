import { Download } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { category } from "~/charts/colours";
import { colour } from "~/styles/tokens";
import { Button } from "~/ui/Button";
import { download, fileName } from "~/ui/download";
import { Empty } from "~/ui/States";
import { Drawing } from "../drawing/Drawing";
import { svgPicture } from "../drawing/pictures";
import { UNARRANGED } from "../layout/arrangement";
import { compose, type Link } from "../network/compose";
import { sizes } from "../network/paint";
import { useExplorer } from "../state/explorer";
import type { Complex, Gene, GeneName } from "../types";

/** The colours of edges that both sides have, and of those that only one has. */
export const SIDES = { shared: colour.faint, first: category(0), second: category(5) };

interface Props {
  title: string;
  genes: readonly GeneName[];
  /** Genes keep their places for as long as this component lives, so that another choice of links is easy to compare. */
  links: readonly Link[];
  complexes?: readonly Complex[];
}

/** The edges of two networks in one picture. */
export function Together({ title, genes, links, complexes }: Props) {
  const { hasRegulatorList } = useExplorer();
  const [arrangement, setArrangement] = useState(UNARRANGED);
  const [selected, setSelected] = useState<string>();
  const scene = useMemo(() => {
    const regulators = new Set(links.filter((link) => link.directed).map((link) => link.regulator));
    const nodes = genes.map(
      (gene): Gene => ({ ...gene, is_regulator: regulators.has(gene.id), degree: 0, in_degree: 0, out_degree: 0 }),
    );
    return compose({
      genes: nodes,
      links,
      complexes,
      marksRegulators: hasRegulatorList,
      sizes: sizes("same", { genes: nodes }),
    });
  }, [JSON.stringify([genes, links])]);
  if (genes.length === 0) return <Empty title="There is nothing to draw">No edge passes the filter.</Empty>;
  const save = () => download(fileName(title, "svg"), svgPicture({ scene, positions: arrangement.positions, title }));
  return (
    <div class="together">
      <Drawing
        scene={scene}
        inPage
        layout="force"
        arrangement={arrangement}
        onArrange={setArrangement}
        selected={selected}
        onSelect={setSelected}
      />
      <Button small icon={Download} title={`Download as SVG: ${title}`} onClick={save} />
    </div>
  );
}

/** An edge's ends, as a download gives them. */
export const endsOf = (regulator: GeneName, target: GeneName, directed: boolean) => ({
  Regulator: regulator.label,
  Target: target.label,
  "Regulator id": regulator.id,
  "Target id": target.id,
  Directed: directed,
});
