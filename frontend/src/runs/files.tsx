/** The files that a run read, which its project's members may lack. */

import { answer, api, type Schema } from "~/api/client";
import { useAction, useResource } from "~/api/hooks";
import { list } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { ErrorNotice, Notice } from "~/ui/Notice";

type RunFile = Schema<"RunFile">;

export const fileNames = (files: readonly RunFile[]) => list(files.map(({ filename }) => filename));

/** None without a run, as under a read-only link. */
export const useRunFiles = (run_id: string | null | undefined) =>
  useResource(
    async (signal) =>
      run_id ? answer(api.GET("/api/v1/runs/{run_id}/files", { params: { path: { run_id } }, signal })) : [],
    run_id,
  );

/** Says which files the project lacks, and lets whoever can add them do so. */
export function MissingFiles({ run, mayEdit }: { run: string; mayEdit: boolean }) {
  const files = useRunFiles(run);
  const bring = useAction(async () => {
    await answer(api.PATCH("/api/v1/runs/{run_id}", { params: { path: { run_id: run } }, body: { with_files: true } }));
    files.reload();
  });
  const unusable = files.data?.filter(({ usable }) => !usable) ?? [];
  const unshared = files.data?.filter(({ shared }) => !shared) ?? [];
  if (unusable.length > 0)
    return (
      <Notice>
        This project does not hold {fileNames(unusable)}, so you cannot repeat the run on the same files. Whoever
        started it can add them, under Record.
      </Notice>
    );
  if (unshared.length === 0) return null;
  return (
    <>
      <Notice>
        This project does not hold {fileNames(unshared)}, so other members cannot repeat the run.{" "}
        {mayEdit && <TextButton onClick={bring.run}>Copy the files into the project</TextButton>}
      </Notice>
      <ErrorNotice error={bring.error} />
    </>
  );
}
