import { useEffect, useId } from "preact/hooks";
import type { Schema } from "~/api/client";
import { TextButton } from "~/ui/Button";
import { Badge, Card } from "~/ui/Card";
import { Notice } from "~/ui/Notice";
import { Contrasts } from "./Contrasts";
import type { Draft } from "./draft";
import { ResourceOffer } from "./ResourceOffer";
import { changedFrom, defaultsOf } from "./schema";
import { type DryRun, needsPrior } from "./useCheck";

type Answerable = Schema<"Answerable">;

const QUESTIONS: Record<Answerable["name"], string> = {
  response: "Which regulators drive the response?",
  cell_types: "Which regulators mark each cell type?",
  network: "Which genes regulate which?",
  dynamics: "Who drives whom over time?",
};

/** What this data can answer, best suited first. A choice here sets the method, which stays open to change below. */
export function QuestionCard({ draft, check }: { draft: Draft; check: DryRun }) {
  const group = useId();
  const { activity, default: inference } = draft.methods;
  const { questions } = check;
  const { method, settings } = draft.choices.value;
  const hasPrior = Boolean(draft.used("prior"));
  const pairs = draft.used("ppi");
  const isOneSided = pairs?.state.dataset?.notices.some(({ code }) => code === "one_sided_pairs");
  const edges = isOneSided ? pairs : (draft.used("reference") ?? draft.used("edges") ?? draft.used("gene_sets"));
  const isActivity = check.method.name === activity.name;
  const [first] = questions;
  function ask(question: Answerable) {
    if (needsPrior(question)) {
      draft.choose({ method: activity.name, settings: changedFrom(defaultsOf(activity.settings), question.settings) });
    } else if (isActivity) draft.choose({ method: inference, settings: {} });
  }
  // The server makes the same choice for a few samples. For cells it takes the columns that are known only now.
  useEffect(() => {
    const isDue = check.prefersActivity || (hasPrior && !method && !check.loading && !isActivity);
    if (first && needsPrior(first) && isDue) ask(first);
  });

  if (!first) return null;
  const wanted = !isActivity ? undefined : settings.by && !settings.contrasts ? "cell_types" : "response";
  const alike = questions.filter((question) => needsPrior(question) === isActivity);
  const chosen = alike.find(({ name }) => name === wanted) ?? alike[0];
  return (
    <Card id="question" title="What this data can answer">
      <fieldset class="questions" aria-label="Question">
        {questions.map((question) => (
          <label key={question.name}>
            <input type="radio" name={group} checked={question === chosen} onChange={() => ask(question)} />
            <span class="grow">
              <strong>{QUESTIONS[question.name]}</strong>{" "}
              {question === first && questions.length > 1 && <Badge level="good">Best suited</Badge>}
              <span class="hint wraps">
                {question.reason}
                {needsPrior(question) && !hasPrior && " It needs a file of known targets."}
              </span>
            </span>
          </label>
        ))}
      </fieldset>
      {!hasPrior && edges?.ready && (
        <Notice>
          Does {edges.name} list known targets?{" "}
          <TextButton onClick={() => edges.reread("prior", {})}>Use it as the known targets</TextButton>
        </Notice>
      )}
      <ResourceOffer draft={draft} isUrgent={needsPrior(first) || isActivity} />
      {isActivity && <Contrasts draft={draft} check={check} />}
    </Card>
  );
}
