import type { Dataset, Kind } from "~/api/uploads";
import { count, plural } from "~/text/format";

export const KINDS: Record<Kind, string> = {
  expression: "Expression matrix",
  regulators: "Regulator list",
  samples: "Sample sheet",
  ppi: "Protein interactions",
  id_map: "Identifier map",
  gene_sets: "Gene sets",
  reference: "Reference network",
  gene_table: "Gene table",
  down_genes: "Genes that went down",
  background: "Background genes",
  edges: "Ranked edges",
  prior: "Known targets",
  evidence: "Evidence of regulation",
  orthologs: "Orthologs",
  motifs: "Motifs",
  sequences: "DNA sequences",
  annotation: "Gene annotation",
  peaks: "Peaks",
};

export const KIND_OPTIONS = (Object.keys(KINDS) as Kind[]).map((value) => ({ value, label: KINDS[value] }));

/** What a file holds, in a few words. */
export function contents(file: Dataset): string {
  const genes = plural(file.genes ?? 0, "gene");
  const samples = plural(file.samples ?? 0, file.layout?.single_cell ? "cell" : "sample");
  switch (file.kind) {
    case "expression":
      return `${genes} × ${samples}`;
    case "samples":
      return `${samples}, ${plural(file.annotations?.length ?? 0, "column")}`;
    case "ppi":
      return `${file.pairs_used === file.pairs ? "" : `${count(file.pairs_used)} of `}${plural(file.pairs ?? 0, "pair")}`;
    case "id_map":
      return plural(file.rows ?? 0, "row");
    case "gene_sets":
      return `${plural(file.sets ?? 0, "set")}, ${genes}`;
    case "reference":
    case "edges":
    case "prior":
    case "evidence":
      return `${plural(file.edges ?? 0, "edge")}, ${plural(file.regulators ?? 0, "regulator")}`;
    case "motifs":
    case "sequences":
    case "peaks":
      return plural(file.rows ?? 0, file.kind.slice(0, -1));
    case "annotation":
      return plural(file.rows ?? 0, "gene");
    default:
      return genes;
  }
}
