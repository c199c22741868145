import { Pencil, Plus, Trash2 } from "lucide-preact";
import { useLocation, useRoute } from "preact-iso";
import { hasAccounts } from "~/account/session";
import { answer, api } from "~/api/client";
import { useResource } from "~/api/hooks";
import { Page, PendingPage } from "~/app/Page";
import { FileList } from "~/files/FileList";
import { NetworkList } from "~/runs/NetworkList";
import { RunList } from "~/runs/RunList";
import { Button, LinkButton } from "~/ui/Button";
import { ActionDialog, useDialog } from "~/ui/dialogs";
import { Members } from "./Members";
import { ProjectDialog } from "./ProjectDialog";
import { purposeOf } from "./ProjectsPage";
import { mayEdit } from "./projects";

export function ProjectPage() {
  const { route } = useLocation();
  const id = useRoute().params.id as string;
  const params = { path: { project_id: id } };
  const resource = useResource((signal) => answer(api.GET("/api/v1/projects/{project_id}", { params, signal })), id);
  const [dialog, open] = useDialog();
  const project = resource.data;
  if (project?.id !== id) return <PendingPage title="Project" resource={resource} />;

  const edit = () =>
    open((close) => (
      <ProjectDialog
        project={project}
        onClose={() => {
          close();
          resource.reload();
        }}
      />
    ));
  const destroy = () => answer(api.DELETE("/api/v1/projects/{project_id}", { params })).then(() => route("/projects"));
  const remove = () =>
    open((close) => (
      <ActionDialog danger title="Delete this project?" verb="Delete it all" act={destroy} onClose={close}>
        <strong class="wraps">{project.name}</strong>
        <p>Every file, run and network in it is deleted too, for all its members. This cannot be undone.</p>
      </ActionDialog>
    ));
  const holdsRuns = project.kind !== "library";
  const owned = project.role === "owner";
  return (
    <Page
      title={project.name}
      lead={purposeOf(project)}
      actions={
        <div class="row">
          {owned && <Button icon={Pencil} title="Edit this project" onClick={edit} />}
          {owned && project.kind === "project" && <Button icon={Trash2} title="Delete this project" onClick={remove} />}
          {holdsRuns && mayEdit(project) && (
            <LinkButton kind="primary" icon={Plus} href={`/new?project=${id}`}>
              New run here
            </LinkButton>
          )}
        </div>
      }
    >
      {holdsRuns && <RunList project={id} />}
      {holdsRuns && <NetworkList project={id} />}
      <FileList project={id} canUpload={mayEdit(project)} />
      {hasAccounts.value && project.kind === "project" && <Members project={project} onChange={resource.reload} />}
      {dialog}
    </Page>
  );
}
