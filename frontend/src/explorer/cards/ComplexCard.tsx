import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { Meter } from "~/charts/Meter";
import { count, number, percent, plural, words } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Facts } from "~/ui/Card";
import { ErrorNotice } from "~/ui/Notice";
import { DrawButton } from "../analyse/common";
import { elementId } from "../drawing/scene";
import { GeneLink, GeneLinks } from "../links";
import { useExplorer } from "../state/explorer";
import type { Complex } from "../types";
import { Block, CardHead } from "./parts";

const LISTED = 6;

/** The record names a complex's genes by id. Their symbols follow. */
function useNames(ids: readonly string[]) {
  const { ask } = useExplorer();
  const { data, error } = useResource((signal) => ask.match(ids.join("\n"), signal), ids);
  const names = new Map(data?.genes.map((gene) => [gene.id, gene]));
  return { named: (id: string) => names.get(id) ?? { id, label: id }, error };
}

export function ComplexCard({
  complex: { name, members, loadings, variance_explained, targets },
}: {
  complex: Complex;
}) {
  const { named, error } = useNames([...members, ...targets]);
  return (
    <>
      <CardHead kind="Interacting genes that act as one" title={words(name)}>
        <div class="row">
          <DrawButton label="Draw it with its targets" genes={[...members, ...targets]} />
        </div>
      </CardHead>
      <ErrorNotice error={error} />
      <Facts
        facts={[
          {
            label: "Variance explained",
            value: percent(variance_explained),
            meaning:
              "How much of its members’ variation their first principal component holds. That component is what acts on the targets.",
          },
        ]}
      />
      <Block title={`Members (${count(members.length)})`} aside="loading">
        <ul class="rows" aria-label="Members">
          {members.map((member, index) => (
            <li key={member}>
              <div>
                <span class="grow">
                  <GeneLink gene={named(member)} />
                </span>
                <Meter share={Math.abs(loadings[index] ?? 0)} />
                <span class="amount wide">{number(loadings[index], 2)}</span>
              </div>
            </li>
          ))}
        </ul>
      </Block>
      <Block title={`Targets (${count(targets.length)})`}>
        <GeneLinks genes={targets.map(named)} most={100} />
      </Block>
    </>
  );
}

export function ComplexLinks({ complexes }: { complexes: readonly Complex[] }) {
  const explorer = useExplorer();
  const [all, setAll] = useState(false);
  const listed = all ? complexes : complexes.slice(0, LISTED);
  const { named } = useNames(listed.flatMap(({ members }) => members));
  function open({ name, members, targets }: Complex) {
    if (!members.every((member) => explorer.drawn.includes(member))) explorer.bring([...members, ...targets]);
    explorer.select(elementId("complex", name));
  }
  return (
    <>
      <ul class="rows" aria-label="Complexes">
        {listed.map((complex) => (
          <li key={complex.name}>
            <button type="button" title={words(complex.name)} onClick={() => open(complex)}>
              <strong class="grow">{complex.members.map((member) => named(member).label).join(" + ")}</strong>
              <span class="amount muted">{plural(complex.targets.length, "target")}</span>
            </button>
          </li>
        ))}
      </ul>
      {listed.length < complexes.length && (
        <p class="small">
          <TextButton onClick={() => setAll(true)}>List all</TextButton>
        </p>
      )}
    </>
  );
}
