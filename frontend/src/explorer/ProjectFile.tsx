import type { ComponentProps } from "preact";
import { DatasetPicker } from "~/ui/DatasetPicker";
import { useExplorer } from "./state/explorer";

/** Picks or uploads a file in the open network's project. */
export function ProjectFile(props: Omit<ComponentProps<typeof DatasetPicker>, "project" | "canUpload">) {
  const { summary } = useExplorer();
  return <DatasetPicker {...props} project={summary.project} canUpload={summary.may_edit} />;
}
