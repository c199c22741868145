import { Waypoints } from "lucide-preact";
import { Fragment } from "preact";
import { useAction } from "~/api/hooks";
import { RunChart } from "~/explorer/RunChart";
import { count, list, number } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import { Badge } from "~/ui/Card";
import { ErrorNotice } from "~/ui/Notice";
import type { Choices } from "./choices";
import { type Contrast, namesIn, type Score, useResults } from "./results";

const MOST_NAMES = 12;

export function OpenRegulon({ regulator, choices }: { regulator: string; choices: Choices }) {
  const open = useAction(choices.openRegulon);
  if (useResults().record.edges === 0) return null;
  return (
    <>
      <Button small icon={Waypoints} busy={open.busy} onClick={() => open.run(regulator)}>
        Show in the network
      </Button>
      <ErrorNotice error={open.error} />
    </>
  );
}

export function RegulatorCard({ contrast, score, choices }: { contrast: Contrast; score: Score; choices: Choices }) {
  const results = useResults();
  const { regulator } = score;
  const choice = { regulator, contrast: contrast.contrast };
  const partners = namesIn(score.shares_with);
  const facts = [
    `Score ${number(score.score)}`,
    contrast.tested && `q = ${number(score.q_value, 2)}`,
    `${count(score.targets)} targets`,
    score.log2_fold_change === null
      ? "own expression not seen"
      : `own log2 change ${number(score.log2_fold_change, 2)}`,
  ];
  return (
    <section id="regulator" tabIndex={-1} class="card stack" aria-label={`Evidence for ${regulator}`}>
      <div class="stack tight">
        <div class="row">
          <h2>{regulator}</h2>
          {contrast.tested && (
            <Badge level={score.selected ? "good" : undefined}>{score.selected ? "Selected" : "Not selected"}</Badge>
          )}
          <span class="grow" />
          <OpenRegulon regulator={regulator} choices={choices} />
        </div>
        <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {results.has("per_sample") && <RunChart figure="by_group" choice={choice} />}
      {results.has("genes") && <RunChart figure="volcano" choice={choice} />}
      <dl class="activity-names small">
        {contrast.tested && (
          <>
            <dt>Its two tests</dt>
            <dd>
              Targets move more than other genes: p = {number(score.p_targets, 2)}. Replicates agree: p ={" "}
              {number(score.p_replicates, 2)}.
            </dd>
          </>
        )}
        <dt>Carried by</dt>
        <dd>{list(namesIn(score.leading_targets), MOST_NAMES) || "No target"}</dd>
        {score.opposing_targets && (
          <>
            <dt>Against it</dt>
            <dd>{list(namesIn(score.opposing_targets), MOST_NAMES)}</dd>
          </>
        )}
        {partners.length > 0 && (
          <>
            <dt>Shares evidence with</dt>
            <dd>
              {partners.map((name, index) => (
                <Fragment key={name}>
                  {index > 0 && ", "}
                  <TextButton onClick={() => choices.choose({ regulator: name })}>{name}</TextButton>
                </Fragment>
              ))}
            </dd>
          </>
        )}
      </dl>
    </section>
  );
}
