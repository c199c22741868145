import { useId } from "preact/hooks";
import { count } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Badge, Card } from "~/ui/Card";
import { Notice } from "~/ui/Notice";
import type { Draft } from "./draft";
import { needsPrior, type Question } from "./question";
import { ResourceOffer } from "./ResourceOffer";
import { changedFrom, defaultsOf } from "./schema";
import type { DryRun } from "./useCheck";

const QUESTIONS: Record<Question["name"], string> = {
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
  const { settings, hasPrior, scoresActivity: isActivity } = draft;
  const pairs = draft.used("ppi");
  const isOneSided = pairs?.state.dataset?.notices.some(({ code }) => code === "one_sided_pairs");
  const edges = isOneSided ? pairs : (draft.used("reference") ?? draft.used("edges") ?? draft.used("gene_sets"));
  const [first] = questions;
  function ask(question: Question) {
    if (needsPrior(question)) {
      draft.choose({ method: activity.name, settings: changedFrom(defaultsOf(activity.settings), question.settings) });
    } else if (isActivity) draft.choose({ method: inference, settings: {} });
  }

  if (!first) return null;
  const wanted = !isActivity ? undefined : settings.by && !settings.contrasts ? "cell_types" : "response";
  const isOutOfReach = needsPrior(first) && !hasPrior && !draft.offersPrior;
  // The design may have been changed, or the values may have settled what the columns alone left open.
  const [contrast, ...more] = (isActivity && !draft.isTable && check.contrasts) || [];
  const compared =
    contrast &&
    `${contrast.kind === "slope" ? "Tests the" : "Compares"} ${contrast.name}${more.length ? `, and ${count(more.length)} more` : ""}.`;
  const alike = questions.filter((question) => needsPrior(question) === isActivity);
  const chosen = alike.find(({ name }) => name === wanted) ?? alike[0];
  return (
    <Card id="question" title="What this data can answer">
      <fieldset class="questions" aria-label="Question" aria-busy={!draft.isSurveyed}>
        {questions.map((question) => (
          <label key={question.name}>
            <input type="radio" name={group} checked={question === chosen} onChange={() => ask(question)} />
            <span class="grow">
              <strong>{QUESTIONS[question.name]}</strong>{" "}
              {question === first && questions.length > 1 && (
                <Badge level="good">{isOutOfReach ? "Best with known targets" : "Best suited"}</Badge>
              )}
              <span class="hint wraps">
                {question === chosen && question.name === "response" && compared ? compared : question.reason}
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
      <ResourceOffer draft={draft} isWanted={!hasPrior && (isActivity || needsPrior(first))} />
    </Card>
  );
}
