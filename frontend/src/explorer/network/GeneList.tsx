import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { list, plural } from "~/text/format";
import { TextField } from "~/ui/Field";
import { ErrorNotice, Notice, Notices } from "~/ui/Notice";
import { useExplorer } from "../state/explorer";

/** A box for pasted names, and the genes that they match. While matching is under way there are none. */
export function useGeneList() {
  const explorer = useExplorer();
  const [text, setText] = useState("");
  const { data, error, loading } = useResource(
    async (signal) => (text.trim() ? explorer.ask.match(text, signal) : null),
    text,
  );
  const field = (
    <div class="stack">
      <TextField
        label="Genes"
        hint="Ids or symbols, separated by lines, commas or spaces"
        rows={5}
        value={text}
        onChange={setText}
      />
      <div class="stack tight" role="status">
        {data && data.genes.length > 0 && <Notice level="good">{plural(data.genes.length, "gene")} matched.</Notice>}
        {data && data.missing.length > 0 && <Notice level="warning">Not found: {list(data.missing, 12)}.</Notice>}
        {data && data.removed.length > 0 && (
          <Notice level="warning">
            Not in the network:{" "}
            {list(
              data.removed.map(({ label, reason }) => `${label} (${reason})`),
              4,
            )}
          </Notice>
        )}
        <Notices notices={data?.notices ?? []} />
      </div>
      <ErrorNotice error={error} />
    </div>
  );
  return { field, genes: loading ? [] : (data?.genes.map((gene) => gene.id) ?? []) };
}
