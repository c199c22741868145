import { Download, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { count, number, percent } from "~/text/format";
import { Button, LinkButton } from "~/ui/Button";
import { Card, Facts } from "~/ui/Card";
import { Notices } from "~/ui/Notice";
import { Empty } from "~/ui/States";
import { GeneSearch } from "../network/GeneSearch";
import { Parts } from "../Parts";
import { useExplorer } from "../state/explorer";
import type { GeneName } from "../types";
import { OverTime } from "./OverTime";
import { WhatIf } from "./WhatIf";
import "./dynamics.css";

const MOST_PLOTTED = 6;

export function DynamicsSection() {
  return (
    <Parts
      label="Dynamics"
      parts={[
        { value: "fit", label: "Fit and trajectories", Content: Fitted },
        { value: "what-if", label: "What if", Content: WhatIf },
      ]}
    />
  );
}

function Fitted() {
  const { fitted, notices } = useExplorer().summary.record;
  // A consensus keeps each member's findings under its name.
  const {
    transitions,
    series,
    iterations,
    converged,
    held_out_error: error,
    baseline_error: baseline,
  } = fitted.statespace ?? fitted;
  const gain = error != null && baseline ? 1 - error / baseline : undefined;
  return (
    <>
      <Card title="How well the model fits">
        <Facts
          large
          facts={[
            {
              label: "Transitions",
              value: count(transitions),
              meaning: `Steps from one time to the next, in ${count(series)} series.`,
            },
            {
              label: "Convergence",
              value: converged ? "Reached" : "Not reached",
              meaning: `After ${count(iterations)} rounds of expectation-maximisation.`,
            },
            {
              label: "Held-out error",
              value: number(error, 2),
              meaning: "In predicting times that the fit did not see, as a share of each gene’s variance.",
            },
            {
              label: "Without regulation",
              value: number(baseline, 2),
              meaning:
                gain === undefined
                  ? "There were too few times to hold any out."
                  : `The model’s error is ${percent(Math.abs(gain))} ${gain < 0 ? "higher" : "lower"} than this.`,
            },
          ]}
        />
        <Notices notices={notices.filter(({ code, level }) => code.startsWith("statespace") && level === "warning")} />
      </Card>
      <Trajectories />
    </>
  );
}

function Trajectories() {
  const { summary, ask } = useExplorer();
  const [leader] = summary.top_regulators;
  const [genes, setGenes] = useState<GeneName[]>(leader ? [leader, ...leader.top_targets.slice(0, 2)] : []);
  const others = (gene: GeneName) => genes.filter(({ id }) => id !== gene.id);
  const all = (
    <LinkButton
      small
      icon={Download}
      download
      href={ask.trajectoriesAddress()}
      title="Every gene’s denoised levels, as TSV"
    >
      Download trajectories
    </LinkButton>
  );
  return (
    <Card title="Trajectories" actions={all}>
      <div class="row">
        <GeneSearch label="Add a gene" onPick={(gene) => setGenes([...others(gene), gene].slice(-MOST_PLOTTED))} />
        {genes.map((gene) => (
          <Button key={gene.id} small icon={X} title="Remove from the plot" onClick={() => setGenes(others(gene))}>
            {gene.label}
          </Button>
        ))}
      </div>
      {genes.length > 0 ? (
        <OverTime genes={genes} />
      ) : (
        <Empty title="No gene is plotted">Add one to see its measurements and its smoothed curve.</Empty>
      )}
    </Card>
  );
}
