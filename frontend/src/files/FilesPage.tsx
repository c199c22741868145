import { Dna } from "lucide-preact";
import { useState } from "preact/hooks";
import { Storage } from "~/account/Storage";
import { loadSession, me } from "~/account/session";
import { useResource } from "~/api/hooks";
import { Page } from "~/app/Page";
import { LinkButton } from "~/ui/Button";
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
        <div class="row">
          <p class="muted">
            You store <Storage account={me()} />
          </p>
          <LinkButton icon={Dna} href="/binding">
            Targets from motifs or peaks
          </LinkButton>
        </div>
      }
    >
      <FileList canUpload addedElsewhere={version} />
      <Resources onAdded={() => setVersion((count) => count + 1)} />
    </Page>
  );
}
