import { RotateCcw } from "lucide-preact";
import { useLocation } from "preact-iso";
import { useResource } from "~/api/hooks";
import { Page, PendingPage } from "~/app/Page";
import { runAddress } from "~/runs/runs";
import { Button } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Loading } from "~/ui/States";
import { DataCard, Findings } from "./DataCard";
import { DesignCard } from "./design/DesignCard";
import type { Draft } from "./draft";
import { endDraft, openDraft } from "./drafts";
import { FilesCard } from "./FilesCard";
import { Launch } from "./Launch";
import { MethodCard } from "./MethodCard";
import { PreparationCard } from "./PreparationCard";
import { QualityCard } from "./QualityCard";
import { QuestionCard } from "./QuestionCard";
import { useCheck } from "./useCheck";
import "./setup.css";

export function NewRunPage() {
  const { from, project } = useLocation().query;
  const resource = useResource(async () => {
    const draft = await openDraft(from);
    if (project) draft.choose({ project });
    return draft;
  }, [from, project]);
  if (!resource.data || resource.loading) return <PendingPage title="New run" resource={resource} />;

  const draft = resource.data;
  const { origin } = draft;
  function startOver() {
    endDraft(draft);
    resource.reload();
  }
  return (
    <Page
      title={origin ? "Run again with a change" : "New run"}
      lead={
        origin ? (
          <>
            It starts from the files and settings of <a href={runAddress(origin)}>{origin.name}</a>, which stays as it
            is.
          </>
        ) : (
          "Only the expression matrix is needed. The rest is worked out, and shown here first."
        )
      }
      actions={
        draft.slots.value.length > 0 && (
          <Button kind="quiet" icon={RotateCcw} onClick={startOver}>
            Start over
          </Button>
        )
      }
    >
      <Setup draft={draft} />
    </Page>
  );
}

function Setup({ draft }: { draft: Draft }) {
  const check = useCheck(draft);
  const { whole, method } = check;
  const { methods, matrix, isTable } = draft;
  // A refused choice has no overview of its own.
  const overview = check.overview ?? whole;
  // For activity the design is the question itself, so it comes before the account of the data.
  const design = <DesignCard draft={draft} check={check} />;
  return (
    <div class="with-aside">
      <div class="stack cards">
        <QuestionCard draft={draft} check={check} />
        <FilesCard draft={draft} />
        {draft.scoresActivity && design}
        <QualityCard draft={draft} check={check} />
        {overview && <DataCard draft={draft} check={check} overview={overview} />}
        {!overview && Boolean(check.matches?.length) && (
          <Card id="data" title="What will be analysed">
            <Findings draft={draft} check={check} />
          </Card>
        )}
        {matrix && !overview && !isTable && check.loading && (
          <Card>
            <Loading label="Looking at the data" />
          </Card>
        )}
        {!draft.scoresActivity && design}
        {matrix && !isTable && <PreparationCard draft={draft} check={check} schema={methods.preparation} />}
        <MethodCard draft={draft} methods={methods} method={method} hasTimes={whole && whole.series > 0} />
      </div>
      <Launch draft={draft} check={check} method={method} methods={methods} />
    </div>
  );
}
