import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { colour } from "~/styles/tokens";
import { count } from "~/text/format";
import { Button } from "~/ui/Button";
import { Card, Facts } from "~/ui/Card";
import { Segmented } from "~/ui/Field";
import { Loaded } from "~/ui/States";
import { EdgeTable } from "../network/tables";
import { useExplorer } from "../state/explorer";
import type { Edge } from "../types";
import { SIDES, Together } from "./Together";

const NETWORKS = [
  { value: "", label: "What changed" },
  { value: "in_expression_only", label: "Expression alone" },
  { value: "in_ppi_only", label: "Interactions alone" },
  { value: "in_both", label: "Both" },
];
const GAINED = { flags: ["in_both"], without: ["in_expression_only"] };
const LOST = { flags: ["in_expression_only"], without: ["in_both"] };
const GENES = { gained: 30, lost: 14 };

function change({ flags }: Edge) {
  if (flags.in_both && flags.in_expression_only) return { label: "Found either way", stroke: SIDES.shared };
  if (flags.in_both) return { label: "Gained with the interactions", stroke: SIDES.first };
  if (flags.in_expression_only) return { label: "Lost with them", stroke: SIDES.second };
  return { label: "Proteins interact", stroke: colour.highlight };
}

/** The three networks of Nariai et al.: from expression alone, from interactions alone, and from both. */
export function Interactions() {
  const explorer = useExplorer();
  const { ask, summary } = explorer;
  const [shown, setShown] = useState("");
  const resource = useResource(async (signal) => {
    const [counts, gained, lost] = await Promise.all([
      ask.counts({}, signal),
      ask.subgraph({ filter: GAINED, max_genes: GENES.gained, max_edges: 1 }, signal),
      ask.subgraph({ filter: LOST, max_genes: GENES.lost, max_edges: 1 }, signal),
    ]);
    const genes = [...gained.genes, ...lost.genes].map(({ id }) => id);
    // Where the interactions changed nothing, the leading part of the network is drawn.
    const subgraph = await ask.subgraph(
      genes.length > 0 ? { genes, max_edges: 20_000 } : { filter: { flags: ["in_both"] }, max_genes: GENES.gained },
      signal,
    );
    return { flags: counts.flags, subgraph };
  }, summary.id);
  const { gained, lost } = summary.record.fitted.comparison ?? {};
  const isShown = ({ flags }: Edge) => (shown ? flags[shown] : flags.in_both || flags.in_expression_only);
  const explore = () => explorer.show([], { filter: { flags: [shown || "needs_ppi"] } });
  return (
    <Loaded resource={resource}>
      {({ flags, subgraph }) => (
        <>
          <Card
            title="What the interactions changed"
            lead="The network was fitted twice: to expression alone, and to expression with the protein interactions."
          >
            <Facts
              large
              facts={[
                ...NETWORKS.slice(1).map(({ value, label }) => ({
                  label,
                  value: count(flags[value]),
                  meaning: "edges",
                })),
                { label: "Gained", value: count(gained), meaning: "with the interactions" },
                { label: "Lost", value: count(lost), meaning: "with the interactions" },
              ]}
            />
            <div class="row spread">
              <Segmented bare label="Network to draw" options={NETWORKS} value={shown} onChange={setShown} />
              <Button small disabled={!flags[shown || "needs_ppi"]} onClick={explore}>
                Explore {shown ? "this network" : "the edges owed to them"}
              </Button>
            </div>
            <Together
              title="With and without protein interactions"
              genes={subgraph.genes}
              complexes={shown === "" || shown === "in_both" ? summary.record.complexes : []}
              links={subgraph.edges.filter(isShown).map((edge) => ({
                ...edge,
                name: edge.rank,
                directed: edge.directed && shown !== "in_ppi_only",
                class:
                  shown === "in_ppi_only" ? { label: "Proteins interact", stroke: colour.highlight } : change(edge),
              }))}
            />
            <p class="hint">
              Drawn:{" "}
              {gained || lost ? "the genes around the strongest gained and lost edges" : "the leading regulators"}. They
              keep their places in each of the networks.
            </p>
          </Card>
          {Boolean(gained) && (
            <Card title="Edges gained with the interactions">
              <EdgeTable filter={GAINED} limit={10} />
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}
