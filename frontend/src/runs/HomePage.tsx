import { ArrowRight } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { answer, api } from "~/api/client";
import { useAction, useResource } from "~/api/hooks";
import { useTitle } from "~/app/Page";
import { DropZone } from "~/files/DropZone";
import { DropWords } from "~/setup/DropWords";
import { freshDraft } from "~/setup/drafts";
import { words } from "~/text/format";
import { ErrorNotice } from "~/ui/Notice";
import { NetworkList } from "./NetworkList";
import { RunList } from "./RunList";
import { runAddress } from "./runs";
import "./runs.css";

const EXAMPLE_TITLES: Record<string, string> = {
  activity: "Which regulators drive a response",
  cells: "Regulators of each cell type",
  steady: "Many conditions",
  timecourse: "A time course",
  complexes: "Protein complexes",
};

const inOrder = (a: { name: string }, b: { name: string }) =>
  Object.keys(EXAMPLE_TITLES).indexOf(a.name) - Object.keys(EXAMPLE_TITLES).indexOf(b.name);

export function HomePage() {
  useTitle("Runs");
  const { route } = useLocation();
  async function begin(files: File[]) {
    (await freshDraft()).upload(files);
    route("/new");
  }
  return (
    <div class="page stack loose">
      <div class="welcome">
        <div class="stack">
          <h1>Find the regulators that matter</h1>
          <p class="muted">
            regloom names the regulators behind a response or a cell type, infers which genes regulate which, and says
            plainly how much the data can support.
          </p>
          <Examples />
        </div>
        <DropZone large onFiles={begin}>
          <DropWords />
        </DropZone>
      </div>
      <RunList />
      <NetworkList />
    </div>
  );
}

function Examples() {
  const { route } = useLocation();
  const examples = useResource((signal) => answer(api.GET("/api/v1/examples", { signal })), null);
  const [chosen, setChosen] = useState("");
  const run = useAction(async (name: string) => {
    setChosen(name);
    const { request, datasets } = await answer(api.POST("/api/v1/examples/{name}", { params: { path: { name } } }));
    const started = await answer(api.POST("/api/v1/runs", { params: { query: { wait: 0 } }, body: request }));
    route(runAddress(started, datasets.reference?.id));
  });
  return (
    <section class="examples stack tight" aria-labelledby="examples">
      <h2 id="examples" class="eyebrow">
        Try it on simulated data with a known answer
      </h2>
      {examples.data?.toSorted(inOrder).map(({ name, description }) => (
        <button key={name} type="button" class="example" onClick={() => run.run(name)}>
          <span class="grow">
            <strong>{EXAMPLE_TITLES[name] ?? words(name)}</strong>
            <span class="hint">{words(description)}</span>
          </span>
          {run.busy && chosen === name ? <span class="spinner" /> : <ArrowRight aria-hidden />}
        </button>
      ))}
      <ErrorNotice error={examples.error ?? run.error} />
    </section>
  );
}
