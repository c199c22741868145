import { Waypoints } from "lucide-preact";
import { Fragment } from "preact";
import { useAction } from "~/api/hooks";
import { RunChart } from "~/explorer/RunChart";
import { count, list, number } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import { Badge } from "~/ui/Card";
import { ErrorNotice, Notice } from "~/ui/Notice";
import type { Choices } from "./choices";
import { Evidence } from "./Evidence";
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

function cautionOf({ regulator, expressed, rests_on, cell_cycle }: Score): string {
  if (expressed === false) return `${regulator} is not expressed here, so something else moves its targets.`;
  if (rests_on) return `It stands out only through ${rests_on}, and one gene makes no finding.`;
  return cell_cycle ? "Much of its evidence is the cell cycle, so it may follow the driver and not be it." : "";
}

export function RegulatorCard({ contrast, score, choices }: { contrast: Contrast; score: Score; choices: Choices }) {
  const results = useResults();
  const { regulator } = score;
  const choice = { regulator, contrast: contrast.contrast };
  const caution = cautionOf(score);
  const members = (choices.scores.data ?? [])
    .filter((other) => other.group && other.group === score.group && other !== score)
    .map((other) => other.regulator);
  const partners = namesIn(score.shares_with).filter((name) => !members.includes(name));
  const linked = (names: string[]) =>
    names.map((name, index) => (
      <Fragment key={name}>
        {index > 0 && ", "}
        <TextButton onClick={() => choices.choose({ regulator: name })}>{name}</TextButton>
      </Fragment>
    ));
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
        {caution && <Notice level="warning">{caution}</Notice>}
      </div>
      {results.has("per_sample") && <RunChart figure="by_group" choice={choice} />}
      {results.has("genes") && <RunChart figure="volcano" choice={choice} />}
      <Evidence {...choice} />
      {results.has("motifs") && <RunChart figure="logo" choice={choice} />}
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
        {members.length > 0 && (
          <>
            <dt>One finding with</dt>
            <dd>{linked(members)}</dd>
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
            <dd>{linked(partners)}</dd>
          </>
        )}
      </dl>
    </section>
  );
}
