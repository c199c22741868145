import { Storage } from "~/account/Storage";
import { loadSession, me } from "~/account/session";
import { useResource } from "~/api/hooks";
import { Page } from "~/app/Page";
import { FileList } from "./FileList";

export function FilesPage() {
  useResource(loadSession, null);
  return (
    <Page
      title="Files"
      lead="Open a file to see how it was read, and to correct that."
      actions={
        <p class="muted">
          You store <Storage account={me()} />
        </p>
      }
    >
      <FileList canUpload />
    </Page>
  );
}
