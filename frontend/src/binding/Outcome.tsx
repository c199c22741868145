import { Download, Play } from "lucide-preact";
import { useLocation } from "preact-iso";
import { useResource } from "~/api/hooks";
import { getDataset } from "~/api/uploads";
import { contents } from "~/files/kinds";
import { Preview } from "~/files/Preview";
import { addToDraft } from "~/setup/drafts";
import { Button, LinkButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Notice, Notices } from "~/ui/Notice";
import { Loaded, Progress, Stalled } from "~/ui/States";

/** The evidence while it is being made, and once it is. */
export function Outcome({ id }: { id: string }) {
  const { route } = useLocation();
  const resource = useResource(
    (signal) => getDataset(id, 0, signal),
    id,
    ({ state }) => state === "reading",
  );
  return (
    <Loaded resource={resource}>
      {(file) => {
        if (file.state === "failed") return <Notice level="error">{file.error}</Notice>;
        if (file.state === "reading") {
          return (
            <Card title={file.name} lead="You can leave this page. The table will be among your files.">
              <Progress label="Finding targets" value={file.progress || undefined} />
              <Stalled resource={resource} />
            </Card>
          );
        }
        return (
          <Card title={file.name} lead={`${contents(file)}.`}>
            <Notices notices={file.notices ?? []} />
            <Preview file={file} />
            <div class="row">
              <Button kind="primary" icon={Play} onClick={() => addToDraft(file).then(() => route("/new"))}>
                Use in a run
              </Button>
              <LinkButton icon={Download} href={`/api/v1/datasets/${id}/file`} download>
                Download
              </LinkButton>
            </div>
          </Card>
        );
      }}
    </Loaded>
  );
}
