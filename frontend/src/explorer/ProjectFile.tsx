import type { ComponentProps } from "preact";
import { DatasetPicker } from "~/ui/DatasetPicker";
import { useExplorer } from "./state/explorer";

/** Picks or uploads a file in the open network's project. */
export function ProjectFile(props: Omit<ComponentProps<typeof DatasetPicker>, "project" | "canUpload">) {
  const { summary, reachesProject } = useExplorer();
  if (!reachesProject)
    return <p class="muted">A read-only link opens this network only, and none of the project’s files.</p>;
  return <DatasetPicker {...props} project={summary.project} canUpload={summary.may_edit} />;
}
