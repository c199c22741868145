import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { answer, api, type Schema } from "~/api/client";

export type Project = Schema<"ProjectView">;

export const LIBRARY = "library";

const known = signal<Project[]>([]);

export async function loadProjects(): Promise<Project[]> {
  const { items } = await answer(api.GET("/api/v1/projects", { params: { query: { limit: 500 } } }));
  known.value = items;
  return items;
}

export const mayEdit = (project: Project | undefined) => project !== undefined && project.role !== "viewer";

/** The user's projects, for naming them and offering them. They are empty until loaded, and if loading fails. */
export function useProjects() {
  useEffect(() => {
    loadProjects().catch(() => {});
  }, []);
  const all = known.value;
  return {
    all,
    /** Whether there is any choice of project, without which they need no mention. */
    several: all.filter((project) => project.kind !== "library").length > 1,
    named: (id: string) => all.find((project) => project.id === id),
  };
}

export const projectOptions = (projects: Project[]) => projects.map(({ id, name }) => ({ value: id, label: name }));

/** Where a run or a network may go. The library is for files. */
export const workplaces = (projects: Project[]) =>
  projects.filter((project) => mayEdit(project) && project.kind !== "library");
