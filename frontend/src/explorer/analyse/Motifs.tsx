import { count, number } from "~/text/format";
import { Badge, Card, Facts } from "~/ui/Card";
import { Notices } from "~/ui/Notice";
import { ListTable } from "~/ui/Table";
import { GeneLink } from "../links";
import { useExplorer } from "../state/explorer";
import type { GeneName, Motif } from "../types";
import { DrawButton, ScopeNote } from "./common";
import { Finished, useAnalysis } from "./useAnalysis";

const KINDS = {
  "feed-forward loop": {
    title: "Feed-forward loops",
    lead: "A regulator controls a target directly, and through a second regulator.",
    roles: ["Regulator", "Through", "Target"],
  },
  "bi-fan": {
    title: "Bi-fans",
    lead: "Two regulators share two targets.",
    roles: ["Regulator 1", "Regulator 2", "Target 1", "Target 2"],
  },
};

export function Motifs() {
  const explorer = useExplorer();
  const job = useAnalysis(explorer, { kind: "motifs", filter: explorer.view.filter });
  return (
    <Finished job={job} label="Counting motifs in random graphs">
      {({ motifs, notices, scope, random_graphs }) => (
        <div class="stack">
          <div class="columns">
            {motifs.map((motif) => (
              <MotifCard key={motif.name} motif={motif} graphs={random_graphs} />
            ))}
          </div>
          <Notices notices={notices} />
          <ScopeNote scope={scope} />
        </div>
      )}
    </Finished>
  );
}

function MotifCard({ motif, graphs }: { motif: Motif; graphs: number }) {
  const { title, lead, roles } = KINDS[motif.name];
  const verdict =
    motif.p_value <= 0.05 ? <Badge level="good">More than chance</Badge> : <Badge>No more than chance</Badge>;
  return (
    <Card title={title} lead={lead} actions={verdict}>
      <Facts
        facts={[
          { label: "Found", value: count(motif.count) },
          {
            label: "By chance",
            value: `${number(motif.expected)} ± ${number(motif.deviation, 2)}`,
            meaning: `In ${count(graphs)} random graphs where every gene keeps its number of regulators and targets.`,
          },
          {
            label: "p-value",
            value: number(motif.p_value, 2),
            meaning: `How often a random graph has as many. It cannot fall below ${number(1 / (graphs + 1), 2)}.`,
          },
        ]}
      />
      <ListTable<GeneName[]>
        label={`Examples: ${title}`}
        limit={6}
        download
        rows={motif.examples}
        empty="There are none."
        columns={[
          ...roles.map((header, index) => ({
            key: String(index),
            header,
            value: (genes: GeneName[]) => genes[index]?.label,
            cell: (genes: GeneName[]) => <GeneLink gene={genes[index] as GeneName} />,
          })),
          { key: "draw", header: "Picture", cell: (genes) => <DrawButton genes={genes.map((gene) => gene.id)} /> },
        ]}
      />
    </Card>
  );
}
