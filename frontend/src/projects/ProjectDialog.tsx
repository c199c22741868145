import { useState } from "preact/hooks";
import { answer, api } from "~/api/client";
import { ActionDialog } from "~/ui/dialogs";
import { TextField } from "~/ui/Field";
import type { Project } from "./projects";

interface Props {
  /** Without one, it makes a project. */
  project?: Project;
  onMade?: (project: Project) => void;
  onClose: () => void;
}

export function ProjectDialog({ project, onMade, onClose }: Props) {
  const [name, setName] = useState(project?.name ?? "");
  const [description, setDescription] = useState(project?.description ?? "");
  const body = { name, description };
  const save = () =>
    project
      ? answer(api.PATCH("/api/v1/projects/{project_id}", { params: { path: { project_id: project.id } }, body }))
      : answer(api.POST("/api/v1/projects", { body })).then(onMade);
  return (
    <ActionDialog
      title={project ? "Edit this project" : "New project"}
      verb={project ? "Save" : "Make the project"}
      act={save}
      onClose={onClose}
    >
      <TextField label="Name" required value={name} onChange={setName} />
      <TextField label="Description" rows={3} value={description} onChange={setDescription} />
    </ActionDialog>
  );
}
