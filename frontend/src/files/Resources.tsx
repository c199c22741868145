import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { me } from "~/account/session";
import { answer, api, type Schema } from "~/api/client";
import { useAction, useResource } from "~/api/hooks";
import { whenRead } from "~/api/uploads";
import { words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { ErrorNotice, Notice } from "~/ui/Notice";
import { Loaded } from "~/ui/States";
import { Table } from "~/ui/Table";
import { KINDS } from "./kinds";

type Item = Schema<"ResourceView">;

export const listResources = (signal?: AbortSignal) => answer(api.GET("/api/v1/resources", { signal }));

/** The library's datasets for a resource, or for an organism's default ones. They may still be on their way. */
export const getResources = (name: string) =>
  answer(api.POST("/api/v1/resources/{name}", { params: { path: { name } } }));

/** The catalogue of public files, an organism at a time. */
export function Resources({ onAdded }: { onAdded: () => void }) {
  const [organism, setOrganism] = useState("human");
  const catalogue = useResource(listResources, null, ({ items }) => items.some((item) => item.progress !== null));
  const get = useAction(async (name: string) => {
    const datasets = await getResources(name);
    catalogue.reload();
    Promise.allSettled(datasets.map((dataset) => whenRead(dataset))).then(onAdded);
  });
  const allowed = catalogue.data?.downloads_allowed ?? true;

  const about = (item: Item) => (
    <div class="stack tight wraps">
      <span>
        <a href={item.url} rel="noreferrer" target="_blank" title={item.citation}>
          {item.title}
        </a>
        {item.orthologs_of && `, through ${item.orthologs_of} orthologs`}
      </span>
      {item.error && <Notice level="error">{item.error}</Notice>}
    </div>
  );
  function state(item: Item) {
    if (item.downloaded) return <a href={`/files/${item.name}`}>In the library</a>;
    if (!allowed && !me().is_admin) return null;
    const busy = item.progress !== null;
    return (
      <Button small icon={Download} busy={busy} onClick={() => get.run(item.name)}>
        {busy ? `${Math.round(100 * (item.progress ?? 0))}%` : item.error ? "Try again" : "Get"}
        <span class="visually-hidden"> {item.title}</span>
      </Button>
    );
  }
  return (
    <Card
      id="resources"
      title="Public resources"
      lead={
        allowed
          ? "Fetched from their publishers when you ask, once for everyone here. Nothing of yours is sent."
          : "Downloads are turned off on this server. Follow a link to fetch a file yourself, and drop it above."
      }
      actions={
        <Select
          bare
          label="Organism"
          value={organism}
          options={Object.keys(catalogue.data?.offers ?? { human: "" }).map((value) => ({
            value,
            label: words(value),
          }))}
          onChange={setOrganism}
        />
      }
    >
      <ErrorNotice error={get.error} />
      <Loaded resource={catalogue}>
        {({ items }) => (
          <Table
            label="Public resources"
            rows={items.filter((item) => item.organism === organism)}
            columns={[
              { key: "title", header: "Resource", cell: about },
              { key: "kind", header: "Kind", cell: (item) => KINDS[item.kind] },
              { key: "licence", header: "Licence", cell: (item) => <span class="wraps">{item.licence}</span> },
              { key: "state", header: "State", numeric: true, cell: state },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
