import { Dna } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { me } from "~/account/session";
import { answer, api } from "~/api/client";
import { useAction } from "~/api/hooks";
import { getDataset } from "~/api/uploads";
import { Page } from "~/app/Page";
import { Slot } from "~/files/slot";
import { projectOptions, useProjects, workplaces } from "~/projects/projects";
import { Button } from "~/ui/Button";
import { Checkbox, Form, Select, TextField } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { Inputs } from "./Inputs";
import { Outcome } from "./Outcome";
import { type Given, guessRegulator, inputsOf, obstacle, type Way, wayOf } from "./request";
import { type Chosen, Settings, usedSettings } from "./Settings";

const PLANS: Record<Way, string> = {
  genome: "Each gene's promoters are cut from the genome and scanned.",
  regions: "The open regions near each gene are scanned.",
  promoters: "The sequences are scanned as promoters, each named by its gene.",
  peaks: "Each gene gets the sum of the peaks near its start.",
};

export function BindingPage() {
  const { query } = useLocation();
  const places = workplaces(useProjects().all);
  const [slots, setSlots] = useState<Slot[]>([]);
  const [regulators, setRegulators] = useState<Record<number, string>>({});
  const [arePromoters, setPromoters] = useState(false);
  const [settings, setSettings] = useState<Chosen>({});
  const [name, setName] = useState("");
  const [project, setProject] = useState<string>();
  const [made, setMade] = useState<string>();
  const bring = useAction(async (ids: string[]) => {
    const files = await Promise.all(ids.map((id) => getDataset(id)));
    setSlots(files.map(Slot.of));
  });
  useEffect(() => {
    if (query.files) bring.run(query.files.split(","));
  }, [query.files]);

  const regulatorOf = (slot: Slot) => regulators[slot.key] ?? guessRegulator(slot.name);
  const files = slots.flatMap((slot): Given[] => {
    const { id, kind } = slot.state.dataset ?? {};
    return id && kind && !slot.error ? [{ id, kind, name: slot.name, regulator: regulatorOf(slot) }] : [];
  });
  const way = wayOf(files, arePromoters);
  const pending = slots.some((slot) => slot.error) ? "A file could not be read." : "Waiting for the files…";
  const problem = files.length < slots.length ? pending : obstacle(files, way);
  const mayBePromoters = wayOf(files, false) !== wayOf(files, true);
  const start = useAction(async () => {
    const about = { settings: usedSettings(settings, way), name: name.trim() || undefined, project };
    setMade((await answer(api.POST("/api/v1/binding", { body: { ...inputsOf(files, way), ...about } }))).id);
    scrollTo({ top: 0 });
  });
  return (
    <Page
      title="Targets from motifs or peaks"
      lead="Find each regulator's likely targets in any organism. The table serves as evidence in a run."
    >
      <div class="with-aside">
        <div class="stack cards">
          <ErrorNotice error={bring.error} />
          {made && <Outcome key={made} id={made} />}
          <Inputs
            {...{ slots, way, project, regulatorOf }}
            onChange={setSlots}
            onRegulator={(slot, regulator) => setRegulators((last) => ({ ...last, [slot.key]: regulator }))}
          />
        </div>
        <aside class="card" aria-label="Find the targets">
          <Form onSubmit={start.run}>
            <TextField label="Name" placeholder="Optional" value={name} onChange={setName} />
            {places.length > 1 && (
              <Select
                label="Project"
                value={project ?? me().home}
                options={projectOptions(places)}
                onChange={setProject}
              />
            )}
            {mayBePromoters && (
              <Checkbox
                label="The sequences are promoters, not a genome"
                value={arePromoters}
                onChange={setPromoters}
              />
            )}
            {slots.length > 0 && <Settings chosen={settings} way={way} onChange={setSettings} />}
            <ErrorNotice error={start.error} />
            <Button submit kind="primary" icon={Dna} busy={start.busy} disabled={Boolean(problem)}>
              Find targets
            </Button>
            <p class="hint" role="status">
              {slots.length === 0 ? "Add some files to begin." : (problem ?? PLANS[way])}
            </p>
          </Form>
        </aside>
      </div>
    </Page>
  );
}
