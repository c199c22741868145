import { Download, Play } from "lucide-preact";
import { useLocation, useRoute } from "preact-iso";
import { useResource } from "~/api/hooks";
import { getDataset } from "~/api/uploads";
import { Page, PendingPage } from "~/app/Page";
import { bindingAddress } from "~/binding/BindingOffer";
import { GENOMIC_KINDS } from "~/binding/request";
import { ItemActions } from "~/projects/items";
import { mayEdit, useProjects } from "~/projects/projects";
import { addToDraft } from "~/setup/drafts";
import { loadMethods } from "~/setup/methods";
import { roleOf } from "~/setup/roles";
import { bytes, dateTime } from "~/text/format";
import { Button, LinkButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { useDialog } from "~/ui/dialogs";
import { fileItem } from "./item";
import { Reading } from "./Reading";
import { SlotStatus } from "./SlotStatus";
import { Slot } from "./slot";

export function FilePage() {
  const { route } = useLocation();
  const id = useRoute().params.id as string;
  const projects = useProjects();
  const resource = useResource((signal) => getDataset(id, 0, signal).then(Slot.of), id);
  const { data: methods } = useResource(loadMethods, null);
  const [dialog, open] = useDialog(resource.reload);
  const slot = resource.data;
  const file = slot?.state.dataset;
  if (!slot || file?.id !== id) return <PendingPage title="File" resource={resource} />;

  const item = fileItem(file);
  const project = projects.named(file.project);
  const use = () => addToDraft(file).then(() => route("/new"));
  return (
    <Page
      title={file.name}
      lead={[bytes(file.size), `added ${dateTime(file.created_at)}`, project?.name, ...file.tags]
        .filter(Boolean)
        .join(" · ")}
      actions={
        <div class="row">
          {mayEdit(project) && (
            <ItemActions
              item={{ ...item, remove: () => item.remove().then(() => route("/files", true)) }}
              open={open}
            />
          )}
          {file.sha256 && (
            <LinkButton icon={Download} href={`/api/v1/datasets/${id}/file`} download>
              Download
            </LinkButton>
          )}
          {slot.ready && roleOf(methods?.inputs ?? [], slot.kind) && (
            <Button kind="primary" icon={Play} onClick={use}>
              Use in a run
            </Button>
          )}
          {slot.ready && slot.kind && GENOMIC_KINDS.includes(slot.kind) && (
            <LinkButton kind="primary" href={bindingAddress([id])}>
              Find targets
            </LinkButton>
          )}
          {slot.ready && slot.kind === "edges" && (
            <LinkButton kind="primary" href={`/combine?dataset=${id}`}>
              Explore or combine
            </LinkButton>
          )}
        </div>
      }
    >
      <Card
        title="How it was read"
        lead="A correction applies to later runs. Earlier ones keep the reading that they used."
        actions={<SlotStatus slot={slot} />}
      >
        <Reading slot={slot} />
        {file.resource && (
          <p class="hint wraps">
            Fetched on {file.resource.date} from {file.resource.url}. Licence: {file.resource.licence}. Cite:{" "}
            {file.resource.citation}
          </p>
        )}
        {file.sha256 && <p class="hint wraps">SHA-256: {file.sha256}</p>}
      </Card>
      {dialog}
    </Page>
  );
}
