import { Combine } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { me } from "~/account/session";
import { answer, api, type Schema } from "~/api/client";
import { useAction } from "~/api/hooks";
import { Page } from "~/app/Page";
import { projectOptions, useProjects, workplaces } from "~/projects/projects";
import { isUnfinished } from "~/runs/runs";
import { plural } from "~/text/format";
import { Button } from "~/ui/Button";
import { Clock } from "~/ui/Clock";
import { Checkbox, Form, NumberField, Select, TextField } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { EdgeTables, Networks } from "./sources";

type Request = Schema<"CombineRequest">;

const RULES = [
  { value: "auto", label: "P-values if all have them" },
  { value: "p_values", label: "P-values (Fisher's test)" },
  { value: "ranks", label: "Mean rank" },
] as const;

async function combine(body: Request): Promise<string> {
  let status = await answer(api.POST("/api/v1/networks/combine", { body }));
  while (isUnfinished(status)) {
    const params = { path: { analysis_id: status.id }, query: { wait: 20 } };
    status = await answer(api.GET("/api/v1/analyses/{analysis_id}", { params }));
  }
  if (!status.network) throw new Error(status.error ?? "The work was cancelled.");
  return status.network;
}

export function CombinePage() {
  const { route, query } = useLocation();
  const places = workplaces(useProjects().all);
  const [networks, setNetworks] = useState(query.network ? [query.network] : []);
  const [datasets, setDatasets] = useState(query.dataset ? [query.dataset] : []);
  const [request, setRequest] = useState<Request>({});
  const set = (change: Request) => setRequest((last) => ({ ...last, ...change }));
  const start = useAction(async () => {
    const network = await combine({ ...request, name: request.name?.trim() || undefined, networks, datasets });
    // The user may have gone elsewhere meanwhile. The network is in their list all the same.
    if (location.pathname === "/combine") route(`/networks/${network}`);
  });
  const chosen = networks.length + datasets.length;
  const isImport = chosen === 1 && datasets.length === 1;
  const ticked = chosen < 2 ? "Tick two or more to combine them." : `${plural(chosen, "network")} ticked.`;
  return (
    <Page
      title="Combine networks"
      lead="Make one ranking from several: your finished networks, or edge tables from other tools. Edges that they agree on rise to the top."
    >
      <div class="with-aside">
        <div class="stack cards">
          <Networks chosen={networks} onChange={setNetworks} />
          <EdgeTables chosen={datasets} onChange={setDatasets} project={request.project ?? undefined} />
        </div>
        <aside class="card" aria-label="Make the network">
          <Form onSubmit={start.run}>
            <TextField
              label="Name"
              placeholder="Optional"
              value={request.name ?? ""}
              onChange={(name) => set({ name })}
            />
            {places.length > 1 && (
              <Select
                label="Project"
                value={request.project ?? me().home}
                options={projectOptions(places)}
                onChange={(project) => set({ project })}
              />
            )}
            {!isImport && (
              <Select
                label="Combine by"
                hint="Ranks give an order, but no error rate."
                value={request.by ?? "auto"}
                options={RULES}
                onChange={(by) => set({ by })}
              />
            )}
            {!isImport && request.by !== "ranks" && (
              <>
                <NumberField
                  label="False discovery rate"
                  placeholder="0.05"
                  value={request.max_q ?? null}
                  onChange={(rate) => set({ max_q: rate ?? undefined })}
                />
                <Checkbox
                  label="They come from separate samples"
                  hint="Otherwise Brown's correction allows for the data that they share."
                  value={request.independent ?? false}
                  onChange={(independent) => set({ independent })}
                />
              </>
            )}
            <ErrorNotice error={start.error} />
            <Button submit kind="primary" icon={Combine} busy={start.busy} disabled={chosen < 2 && !isImport}>
              {isImport ? "Open as a network" : "Combine"}
            </Button>
            <p class="hint" role="status">
              {start.busy ? (
                <>
                  Ranking the edges… <Clock />
                </>
              ) : (
                ticked
              )}
            </p>
          </Form>
        </aside>
      </div>
    </Page>
  );
}
