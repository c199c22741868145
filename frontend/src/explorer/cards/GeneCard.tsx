import { Crosshair, EyeOff, FlaskConical, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import { count, list, number, percent } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import { Badge } from "~/ui/Card";
import { Notices } from "~/ui/Notice";
import { Loaded } from "~/ui/States";
import { elementId } from "../drawing/scene";
import { OverTime } from "../dynamics/OverTime";
import { EdgeGlyph } from "../links";
import { useNeighbours } from "../network/neighbours";
import { useExplorer } from "../state/explorer";
import type { Edge, SubgraphRequest } from "../types";
import { useLatest } from "../useLatest";
import { ComplexLinks } from "./ComplexCard";
import { Block, CardHead } from "./parts";
import { Levels } from "./plots";

const LISTED = 8;

export function GeneCard({ id }: { id: string }) {
  const explorer = useExplorer();
  const resource = useLatest(explorer.ask.gene, { ...explorer.view.filter, id });
  return <Loaded resource={resource}>{(card) => <Contents card={card} />}</Loaded>;
}

function Contents({ card }: { card: Schema<"GeneCard"> }) {
  const explorer = useExplorer();
  const { gene, aliases, expression, courses, complexes } = card;
  const { id, label } = gene;
  const names = [id, ...aliases].filter((name) => name !== label);
  return (
    <>
      <CardHead kind={gene.is_regulator && explorer.hasRegulatorList ? "Regulator" : "Gene"} title={label}>
        {names.length > 0 && <p class="hint">Also called {list(names, 4)}</p>}
        <div class="row">
          <Button
            small
            icon={Crosshair}
            title="Draw only this gene and its neighbours"
            onClick={() => explorer.focus(id)}
          >
            Focus
          </Button>
          {explorer.drawn.includes(id) ? (
            <Button small icon={EyeOff} onClick={() => explorer.hide([id])}>
              Hide
            </Button>
          ) : (
            <Button small icon={Plus} onClick={() => explorer.add([id])}>
              Draw
            </Button>
          )}
          {explorer.summary.has_dynamics && gene.is_regulator && (
            <Button
              small
              icon={FlaskConical}
              title="Predict a knockout"
              onClick={() => explorer.open("dynamics/what-if")}
            >
              What if
            </Button>
          )}
        </div>
      </CardHead>
      <Notices notices={card.notices} />
      <Neighbours title="Targets" gene={id} group={card.targets} direction="targets" />
      <Neighbours title="Regulators" gene={id} group={card.regulators} direction="regulators" />
      <Neighbours title="Linked, direction unknown" gene={id} group={card.partners} direction="both" />
      {gene.degree === 0 && <BestOfTheRest gene={id} />}
      {expression && (
        <Block title="Expression" aside={`mean ${number(expression.mean)}, SD ${number(expression.deviation, 2)}`}>
          {courses ? <OverTime genes={[gene]} courses={courses} /> : <Levels gene={gene} />}
        </Block>
      )}
      {complexes.length > 0 && (
        <Block title="Member of">
          <ComplexLinks complexes={complexes} />
        </Block>
      )}
    </>
  );
}

interface NeighboursProps {
  title: string;
  gene: string;
  group: Schema<"EdgeGroup">;
  direction: SubgraphRequest["direction"];
}

function Neighbours({ title, gene, group: { total, edges }, direction }: NeighboursProps) {
  const explorer = useExplorer();
  const neighbours = useNeighbours();
  const [all, setAll] = useState(false);
  if (total === 0) return null;
  const drawn = explorer.drawn.includes(gene)
    ? edges.map((edge) => otherEnd(edge, gene).id).filter((other) => explorer.drawn.includes(other))
    : [];
  return (
    <Block title={`${title} (${count(total)})`} aside={evidenceOf(edges).name}>
      <EdgeRows label={title} gene={gene} edges={all ? edges : edges.slice(0, LISTED)} />
      <div class="row small links">
        {!all && edges.length > LISTED && (
          <TextButton onClick={() => setAll(true)}>List {total > edges.length ? "more" : "all"}</TextButton>
        )}
        {all && total > edges.length && <TextButton onClick={() => explorer.listEdges()}>All in the table</TextButton>}
        {drawn.length < total && (
          <TextButton onClick={() => neighbours.add(gene, direction)}>
            Draw {drawn.length > 0 ? "more" : "them"}
          </TextButton>
        )}
        {drawn.length > 0 && <TextButton onClick={() => explorer.hide(drawn)}>Hide them</TextButton>}
      </div>
    </Block>
  );
}

function BestOfTheRest({ gene }: { gene: string }) {
  const { ask } = useExplorer();
  const resource = useResource((signal) => ask.edges({ genes: [gene], limit: LISTED }, signal), gene);
  return (
    <Loaded resource={resource}>
      {({ items }) => (
        <Block title="No edge passes the filter" aside={items.length > 0 && evidenceOf(items).name}>
          <p class="hint">
            {items.length > 0
              ? "These are its best in the whole ranking."
              : "The whole ranking has none for this gene."}
          </p>
          {items.length > 0 && <EdgeRows label="Best edges" gene={gene} edges={items} />}
        </Block>
      )}
    </Loaded>
  );
}

const otherEnd = (edge: Edge, gene: string) =>
  edge.regulator === gene
    ? { id: edge.target, label: edge.target_label }
    : { id: edge.regulator, label: edge.regulator_label };

/** The one number that best says how far to trust these edges. */
function evidenceOf([edge]: readonly Edge[]): { name: string; of: (edge: Edge) => string } {
  if (edge?.stability != null) return { name: "rank, stability", of: (edge) => percent(edge.stability) };
  if (edge?.q_value != null) return { name: "rank, q-value", of: (edge) => number(edge.q_value, 2) };
  return { name: "rank, score", of: (edge) => number(edge.score) };
}

function EdgeRows({ label, gene, edges }: { label: string; gene: string; edges: readonly Edge[] }) {
  const explorer = useExplorer();
  const evidence = evidenceOf(edges);
  return (
    <ol class="rows" aria-label={label}>
      {edges.map((edge) => {
        const name = <strong>{otherEnd(edge, gene).label}</strong>;
        const inward = edge.directed && edge.target === gene;
        return (
          <li key={edge.rank}>
            <button type="button" onClick={() => explorer.select(elementId("edge", edge.rank))}>
              {inward && name}
              <EdgeGlyph edge={edge} />
              {!inward && name}
              <span class="hint grow">{edge.complex}</span>
              {"known" in edge.flags && (
                <Badge level={edge.flags.known ? "good" : undefined}>{edge.flags.known ? "Known" : "New"}</Badge>
              )}
              <span class="amount muted">#{count(edge.rank)}</span>
              <span class="amount wide">{evidence.of(edge)}</span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
