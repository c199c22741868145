import { useState } from "preact/hooks";
import { Storage } from "~/account/Storage";
import { loadSession, me } from "~/account/session";
import { useResource } from "~/api/hooks";
import { Page } from "~/app/Page";
import { FileList } from "./FileList";
import { Resources } from "./Resources";

export function FilesPage() {
  useResource(loadSession, null);
  const [version, setVersion] = useState(0);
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
      <FileList canUpload addedElsewhere={version} />
      <Resources onAdded={() => setVersion((count) => count + 1)} />
    </Page>
  );
}
