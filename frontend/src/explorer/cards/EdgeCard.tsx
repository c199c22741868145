import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import { Meter } from "~/charts/Meter";
import { colour } from "~/styles/tokens";
import { count, list, number, percent, words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Badge, type Fact, Facts } from "~/ui/Card";
import { Segmented } from "~/ui/Field";
import { Notices } from "~/ui/Notice";
import { Loaded } from "~/ui/States";
import { ListTable } from "~/ui/Table";
import { OverTime } from "../dynamics/OverTime";
import { EdgeGlyph, GeneLink, regulatorOf, targetOf } from "../links";
import { DASH_WORDS, dashOf, signWords } from "../network/compose";
import { useExplorer } from "../state/explorer";
import type { Edge } from "../types";
import { decimals, flagWords, noveltyWords } from "../words";
import { ComplexLinks } from "./ComplexCard";
import { Block, CardHead } from "./parts";
import { Scatter } from "./plots";

type Card = Schema<"EdgeCard">;

const PLOTS = ["Over time", "Scatter"].map((label) => ({ value: label, label }));
const RIVAL_ANSWERS = { probably: "Probably", perhaps: "Perhaps", no: "No" };
/** Flags that have a place of their own on the card. Any other that is true is listed with its meaning. */
const FLAGS_SHOWN_APART = ["known", "predicted", "ppi", "needs_ppi", "between_groups", "indirect", "by_perturbation"];
/** Likewise for numbers. `evidence_2` is the second library's part of `evidence`. */
const VALUES_SHOWN_APART = /^(ppi_score|perturbation_effect|evidence(_\d+)?)$/;

export function EdgeCard({ rank }: { rank: number }) {
  const { ask } = useExplorer();
  const resource = useResource((signal) => ask.edge(rank, signal), rank);
  return <Loaded resource={resource}>{(card) => <Contents card={card} />}</Loaded>;
}

function Contents({ card }: { card: Card }) {
  const explorer = useExplorer();
  const { edge, scatter, courses, rival, complex, resembles, perturbations, contrasts } = card;
  const contrast = contrasts[0]?.contrast;
  const [plot, setPlot] = useState("Over time");
  const ends = [regulatorOf(edge), targetOf(edge)] as const;
  const said = (topic: string) => card.words.find((statement) => statement.topic === topic)?.text;
  const title = (
    <>
      <GeneLink gene={ends[0]} /> <EdgeGlyph edge={edge} /> <GeneLink gene={ends[1]} />
    </>
  );
  return (
    <>
      <CardHead kind="Edge" title={title}>
        <Badges edge={edge} isActivity={contrast !== undefined} />
      </CardHead>
      <Notices notices={card.notices} />
      {said("not_selected") && (
        <p class="small">
          <strong>Not selected.</strong> {said("not_selected")}
        </p>
      )}
      {contrast && (
        <p class="small">
          The numbers below are for <strong class="wraps">{contrast}</strong>.
        </p>
      )}
      {scatter && (
        <div class="stack plots">
          {courses && <Segmented bare label="Plot" options={PLOTS} value={plot} onChange={setPlot} />}
          {courses && plot === "Over time" ? <OverTime genes={ends} courses={courses} /> : <Scatter ends={ends} />}
        </div>
      )}
      {perturbations.length > 0 && <Experiments card={card} summary={said("perturbation")} />}
      {resembles.length > 0 && <Resembled card={card} />}
      <Facts facts={facts(edge, said, explorer.summary.record.columns)} />
      {contrasts.length > 1 && <ByContrast card={card} />}
      {Object.keys(edge.ranks).length > 0 && (
        <Block title="Each method’s rank">
          <MethodRanks edge={edge} />
          <p class="hint">{said("ranks")}</p>
        </Block>
      )}
      {rival && (
        <Block
          title="Could another gene explain it?"
          aside={<Badge level={rival.answer === "no" ? "good" : "warning"}>{RIVAL_ANSWERS[rival.answer]}</Badge>}
        >
          <p class="small">
            The best candidate is <GeneLink gene={rival} />. {rival.words} {said("rival")}
          </p>
        </Block>
      )}
      {complex && (
        <Block title="Through a complex">
          <p class="hint">{said("complex")}</p>
          <ComplexLinks complexes={[complex]} />
        </Block>
      )}
    </>
  );
}

function Badges({ edge, isActivity }: { edge: Edge; isActivity: boolean }) {
  const explorer = useExplorer();
  const dash = dashOf(edge);
  const standing = dash === "below" && edge.flags.indirect ? flagWords("indirect") : dash && DASH_WORDS[dash];
  const absent = [edge.regulator, edge.target].filter((id) => !explorer.drawn.includes(id));
  return (
    <div class="row">
      {edge.selected && <Badge level="good">{isActivity ? "Regulator selected" : "Selected"}</Badge>}
      {standing && explorer.hasCutOff && <Badge level="warning">{standing}</Badge>}
      {"known" in edge.flags && <Badge>{noveltyWords(edge)}</Badge>}
      <Badge>{signWords(edge)}</Badge>
      {edge.flags.needs_ppi && <Badge level="warning">{flagWords("needs_ppi")}</Badge>}
      {absent.length > 0 && (
        <Button small icon={Plus} title="Add both genes to the picture" onClick={() => explorer.add(absent)}>
          Draw
        </Button>
      )}
    </div>
  );
}

function Experiments({ card: { edge, perturbations }, summary }: { card: Card; summary?: string }) {
  return (
    <Block title={`When ${edge.regulator_label} is perturbed`}>
      <p class="hint">{summary}</p>
      <ListTable
        label="Experiments"
        limit={4}
        download
        rows={perturbations}
        columns={[
          { key: "kind", header: edge.regulator_label, cell: (row) => <span class="nowrap">{row.kind}</span> },
          {
            key: "samples",
            header: "Samples",
            cell: (row) => list(row.samples, 4),
            value: (row) => row.samples.join(", "),
          },
          { key: "controls", header: "Controls", numeric: true, cell: (row) => count(row.controls) },
          {
            key: "change",
            header: "Change",
            help: `The mean of ${edge.target_label} in these samples, less that in the controls`,
            numeric: true,
            cell: (row) => decimals(row.change),
          },
        ]}
      />
    </Block>
  );
}

function ByContrast({ card: { edge, contrasts } }: { card: Card }) {
  const shown = (value: number | null) => (value === null ? "–" : decimals(value));
  return (
    <Block title="In each contrast">
      <ListTable
        label="In each contrast"
        limit={8}
        download
        rows={contrasts}
        columns={[
          { key: "contrast", header: "Contrast", cell: (row) => <span class="wraps">{row.contrast}</span> },
          {
            key: "score",
            header: edge.regulator_label,
            help: "The regulator’s score, in bold where it is selected",
            numeric: true,
            cell: (row) => (row.selected ? <strong>{shown(row.score)}</strong> : shown(row.score)),
          },
          {
            key: "log2_fold_change",
            header: edge.target_label,
            help: "The target’s log2 fold change",
            numeric: true,
            cell: (row) => shown(row.log2_fold_change),
          },
        ]}
      />
      <p class="hint">The regulator’s score, in bold where it is selected, and the target’s log2 fold change.</p>
    </Block>
  );
}

function Resembled({ card: { edge, resembles } }: { card: Card }) {
  return (
    <Block title="Known targets that it resembles" aside="correlation">
      <p class="hint">
        Of the known targets of {edge.regulator_label}, these vary most like {edge.target_label}.
      </p>
      <ol class="rows" aria-label="Known targets that it resembles">
        {resembles.map((gene) => (
          <li key={gene.id}>
            <div>
              <span class="grow">
                <GeneLink gene={gene} />
              </span>
              <Meter share={gene.correlation} />
              <span class="amount wide">{decimals(gene.correlation)}</span>
            </div>
          </li>
        ))}
      </ol>
    </Block>
  );
}

function facts(
  edge: Edge,
  said: (topic: string) => string | undefined,
  meanings: Record<string, string>,
): (Fact | false)[] {
  const sign = edge.sign === null ? "Unknown" : edge.sign > 0 ? "Positive" : "Negative";
  const sentences = (...topics: string[]) => topics.map(said).join(" ").trim();
  const { evidence } = edge.values;
  return [
    { label: "Sign", value: sign, meaning: sentences("sign", "directed") },
    "known" in edge.flags && {
      label: "In the prior",
      value: edge.flags.known ? "Yes" : "No",
      meaning: said("known"),
    },
    typeof evidence === "number" && {
      label: "Evidence",
      value: evidence > 0 ? number(evidence, 2) : "None",
      meaning: said("evidence") ?? meanings.evidence,
    },
    Boolean(edge.flags.predicted) && { label: flagWords("predicted"), value: "Yes", meaning: said("predicted") },
    Boolean(edge.flags.between_groups) && {
      label: flagWords("between_groups"),
      value: "Yes",
      meaning: said("between_groups"),
    },
    edge.q_value !== null && { label: "q-value", value: number(edge.q_value, 2), meaning: said("q_value") },
    edge.stability !== null && { label: "Stability", value: percent(edge.stability), meaning: said("stability") },
    "ppi" in edge.flags && {
      label: flagWords("ppi"),
      value: edge.flags.ppi ? "Yes" : "No",
      meaning: sentences("ppi", "needs_ppi"),
    },
    { label: "Score", value: number(edge.score), meaning: `${said("selected")} ${meanings.score ?? ""}` },
    ...Object.entries(edge.flags).map(
      ([flag, isSet]) =>
        isSet && !FLAGS_SHOWN_APART.includes(flag) && { label: flagWords(flag), value: "Yes", meaning: meanings[flag] },
    ),
    ...Object.entries(edge.values).map(
      ([name, value]) =>
        value !== null &&
        !VALUES_SHOWN_APART.test(name) && { label: words(name), value: number(value), meaning: meanings[name] },
    ),
  ];
}

function MethodRanks({ edge }: { edge: Edge }) {
  const { method_top, record } = useExplorer().summary;
  const ranks = Object.entries(edge.ranks);
  const last = Math.max(record.edges, ...ranks.map(([, rank]) => rank ?? 0));
  return (
    <ul class="rows" aria-label="Ranks by method">
      {ranks.map(([method, rank]) => (
        <li key={method} title={record.columns[`rank_${method}`]}>
          <div>
            <span class="grow">{method}</span>
            <Meter
              share={rank === null ? 0 : 1 - Math.log(rank) / Math.log(last + 1)}
              fill={rank !== null && rank <= method_top ? colour.accent : colour.faint}
            />
            <span class="amount wide">{rank === null ? "unranked" : `#${count(rank)}`}</span>
          </div>
        </li>
      ))}
    </ul>
  );
}
