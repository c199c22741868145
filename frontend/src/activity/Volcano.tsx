/** A regulator's targets among all genes. */

import { useMemo } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import { labels, type Mark, points } from "~/charts/marks";
import { Plot } from "~/charts/Plot";
import { rowsOf } from "~/charts/table";
import { colour } from "~/styles/tokens";
import { number } from "~/text/format";
import { Loaded } from "~/ui/States";
import { namesIn, type Score, useResults } from "./results";

const COLUMNS = ["gene", "symbol", "log2_fold_change", "p_value", "mean_expression"] as const;
type GeneChange = Pick<Schema<"GeneChangeRow">, (typeof COLUMNS)[number]>;
const MOST_LABELS = 10;
const LEAST_P = 1e-300;
const SWATCHES = [
  { label: "Targets that it activates", colour: colour.activation },
  { label: "Targets that it represses", colour: colour.repression },
  { label: "Other genes", colour: colour.missing },
];

export function Volcano({ score }: { score: Score }) {
  const results = useResults();
  const { contrast, regulator } = score;
  const resource = useResource(async () => {
    const [genes, regulon] = await Promise.all([
      results.rows("genes", { contrast }, COLUMNS),
      results.rows("regulons", { regulator }, ["target", "weight"]),
    ]);
    return { score, genes, weights: new Map(regulon.map(({ target, weight }) => [target, weight])) };
  }, [contrast, regulator]);
  return <Loaded resource={resource}>{(shown) => shown.genes.length > 0 && <Targets {...shown} />}</Loaded>;
}

/** Without p-values the height is the gene's level, and without that the size of its change. */
function heightOf(genes: readonly GeneChange[]): [string, (gene: GeneChange) => number | null] {
  if (genes.some((gene) => gene.p_value !== null))
    return ["−log10 p-value", ({ p_value }) => (p_value === null ? null : -Math.log10(Math.max(p_value, LEAST_P)))];
  if (genes.some((gene) => gene.mean_expression !== null)) return ["Mean expression", (gene) => gene.mean_expression];
  return ["Size of the change", (gene) => Math.abs(gene.log2_fold_change ?? 0)];
}

/** Tens of thousands of genes fall on a few thousand places, and each is drawn once. */
function backdrop(xs: (number | null)[], ys: (number | null)[]): Mark {
  return {
    xs,
    ys,
    draw(x, y) {
      const places = new Set<string>();
      for (const [row, across] of xs.entries()) {
        const up = ys[row];
        if (across !== null && up != null) places.add(`M${Math.round(x(across))} ${Math.round(y(up))}h0`);
      }
      return <path d={[...places].join("")} stroke={colour.missing} stroke-width={3} stroke-linecap="round" />;
    },
  };
}

function Targets({ score, genes, weights }: { score: Score; genes: GeneChange[]; weights: Map<string, number> }) {
  const [axis, height] = useMemo(() => heightOf(genes), [genes]);
  const place = (some: GeneChange[]) => [some.map((gene) => gene.log2_fold_change), some.map(height)] as const;
  const nameOf = (gene: GeneChange) => gene.symbol || gene.gene;
  const targets = genes.flatMap((gene) =>
    weights.has(gene.gene) ? { ...gene, weight: weights.get(gene.gene) as number } : [],
  );
  const at = (index: number) => targets[index] as (typeof targets)[number];
  const named = namesIn(score.leading_targets)
    .slice(0, MOST_LABELS)
    .flatMap((name) => targets.find((gene) => nameOf(gene) === name || gene.gene === name) ?? []);
  return (
    <Plot
      label={`Targets of ${score.regulator} in ${score.contrast}`}
      height={280}
      x={{ label: "log2 fold change" }}
      y={{ label: axis }}
      legend={{ swatches: SWATCHES }}
      table={() => rowsOf(targets)}
      marks={[
        backdrop(...place(genes)),
        points(...place(targets), {
          fill: (index) => (at(index).weight > 0 ? colour.activation : colour.repression),
          name: (index) => `${nameOf(at(index))}: ${number(at(index).log2_fold_change)}`,
          radius: targets.length > 150 ? 2.4 : 3,
        }),
        labels(...place(named), named.map(nameOf)),
      ]}
    />
  );
}
