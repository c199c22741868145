import { Plus } from "lucide-preact";
import { useLocation } from "preact-iso";
import { hasAccounts, me } from "~/account/session";
import { useResource } from "~/api/hooks";
import { Page } from "~/app/Page";
import { count, list, words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { useDialog } from "~/ui/dialogs";
import { Loaded } from "~/ui/States";
import { type Column, ListTable } from "~/ui/Table";
import { Entry } from "./items";
import { ProjectDialog } from "./ProjectDialog";
import { loadProjects, type Project } from "./projects";

export function purposeOf({ kind, description }: Project): string {
  if (kind === "library") return "Files uploaded once for everyone, such as STRING, regulator lists and gene sets.";
  return description || (kind === "home" ? "Where your work goes unless you choose a project. Always private." : "");
}

function audience({ kind, members }: Project): string {
  const others = members.filter((member) => member.user_id !== me().id).map((member) => member.user);
  return kind === "library" ? "Everyone" : list(others, 3) || "Nobody";
}

const COLUMNS: Column<Project>[] = [
  {
    key: "name",
    header: "Project",
    cell: (project) => (
      <Entry href={`/projects/${project.id}`} name={project.name}>
        {purposeOf(project)}
      </Entry>
    ),
  },
  { key: "runs", header: "Runs", numeric: true, cell: (project) => count(project.runs) },
  { key: "files", header: "Files", numeric: true, cell: (project) => count(project.datasets) },
];

const SHARING: Column<Project>[] = [
  { key: "role", header: "Your role", cell: (project) => words(project.role) },
  { key: "members", header: "Shared with", cell: audience },
];

export function ProjectsPage() {
  const { route } = useLocation();
  const projects = useResource(loadProjects, null);
  const [dialog, open] = useDialog();
  const make = () => open((close) => <ProjectDialog onMade={({ id }) => route(`/projects/${id}`)} onClose={close} />);
  return (
    <Page
      title="Projects"
      lead={`A project keeps files and runs together.${hasAccounts.value ? " It is private until you add members." : ""}`}
      actions={
        <Button kind="primary" icon={Plus} onClick={make}>
          New project
        </Button>
      }
    >
      <Card>
        <Loaded resource={projects}>
          {(all) => (
            <ListTable
              label="Projects"
              limit={25}
              columns={hasAccounts.value ? [...COLUMNS, ...SHARING] : COLUMNS}
              rows={all.filter(({ kind, datasets }) => kind !== "library" || hasAccounts.value || datasets > 0)}
            />
          )}
        </Loaded>
      </Card>
      {dialog}
    </Page>
  );
}
