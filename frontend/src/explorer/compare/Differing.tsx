import type { Schema } from "~/api/client";
import { useAction } from "~/api/hooks";
import { count, number } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Badge } from "~/ui/Card";
import { ErrorNotice, Notice, Notices } from "~/ui/Notice";
import { ListTable } from "~/ui/Table";
import { Finished, useAnalysis, wholeTable } from "../analyse/useAnalysis";
import { elementId } from "../drawing/scene";
import { EdgeGlyph, regulatorOf, targetOf } from "../links";
import { useExplorer } from "../state/explorer";
import { decimals } from "../words";
import { SIDES, Together } from "./Together";

type Tested = Schema<"DifferingEdge">;

const DRAWN = { differing: 40, alike: 30 };

/** The edges that differ most, and the strongest of those that both sides have. */
function toDraw(edges: readonly Tested[]): Tested[] {
  const common = (edge: Tested) => edge.first_correlation * edge.second_correlation;
  const alike = edges.filter((edge) => !edge.differs && common(edge) > 0).sort((a, b) => common(b) - common(a));
  return [...edges.filter((edge) => edge.differs).slice(0, DRAWN.differing), ...alike.slice(0, DRAWN.alike)];
}

interface Props {
  request: Pick<Schema<"DifferentialRequest">, "other" | "column" | "first" | "second">;
  names: readonly [string, string];
  /** Called as an edge's card opens. */
  onOpen?: () => void;
}

/** The test for edges that differ between two sets of samples. */
export function Differing({ request, names: [first, second], onOpen }: Props) {
  const explorer = useExplorer();
  const asked = { kind: "differential" as const, filter: explorer.view.filter, ...request };
  const job = useAnalysis(explorer, asked);
  const open = useAction(async ({ regulator, target }: Tested) => {
    const { items } = await explorer.ask.edges({ genes: [regulator, target], role: "both" });
    const edge = items.find((each) => each.regulator === regulator) ?? items[0];
    if (!edge) throw new Error("This edge is in the other run’s ranking only.");
    onOpen?.();
    explorer.bring([regulator, target]);
    explorer.select(elementId("edge", edge.rank));
  });
  function link(edge: Tested, name: number) {
    const side = Math.abs(edge.first_correlation) > Math.abs(edge.second_correlation) ? "first" : "second";
    const sign = edge[`${side}_correlation`] < 0 ? (-1 as const) : (1 as const);
    const differing = { label: `Stronger in ${{ first, second }[side]}`, stroke: SIDES[side] };
    return {
      ...edge,
      name,
      sign,
      weight: Number(edge.differs),
      class: edge.differs ? differing : { label: "No clear difference", stroke: SIDES.shared },
    };
  }
  return (
    <Finished job={job} label="Testing each edge">
      {({ verdict, differing, edges, notices, description, first_samples, second_samples }) => {
        const drawn = toDraw(edges);
        const genes = new Map(
          drawn.flatMap((edge) => [regulatorOf(edge), targetOf(edge)]).map((gene) => [gene.id, gene]),
        );
        return (
          <>
            <Notice level={differing > 0 ? "good" : "info"}>{verdict}</Notice>
            <Notices notices={notices} />
            <ListTable<Tested>
              label="Tested edges"
              download={() => wholeTable(explorer, asked)}
              limit={6}
              rows={edges}
              columns={[
                {
                  key: "edge",
                  header: "Edge",
                  cell: (edge) => (
                    <TextButton onClick={() => open.run(edge)}>
                      {edge.regulator_label} <EdgeGlyph edge={{ directed: edge.directed, sign: null }} />{" "}
                      {edge.target_label}
                    </TextButton>
                  ),
                },
                {
                  key: "first_correlation",
                  header: `Correlation in ${first}`,
                  numeric: true,
                  cell: (edge) => decimals(edge.first_correlation),
                },
                {
                  key: "second_correlation",
                  header: `Correlation in ${second}`,
                  numeric: true,
                  cell: (edge) => decimals(edge.second_correlation),
                },
                {
                  key: "q",
                  header: "q-value",
                  numeric: true,
                  cell: (edge) => number(edge.q_value, 2),
                },
                {
                  key: "differs",
                  header: "Differs",
                  cell: (edge) => (edge.differs ? <Badge level="good">Yes</Badge> : "No"),
                },
              ]}
            />
            <ErrorNotice error={open.error} />
            {!request.other && (
              <Together title={`${first} against ${second}`} genes={[...genes.values()]} links={drawn.map(link)} />
            )}
            <p class="hint">
              Tested: {description}, with {count(first_samples)} and {count(second_samples)} samples.
              {!request.other &&
                ` Drawn: up to ${DRAWN.differing} edges that differ, and the ${DRAWN.alike} strongest of the listed ones that do not.`}
            </p>
          </>
        );
      }}
    </Finished>
  );
}
