import { FolderOpen, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAction, useResource } from "~/api/hooks";
import type { Dataset } from "~/api/uploads";
import { bundles } from "~/files/bundles";
import { DropZone } from "~/files/DropZone";
import { FileChooser } from "~/files/FileChooser";
import { KINDS } from "~/files/kinds";
import { Reading } from "~/files/Reading";
import { getResources, listResources } from "~/files/Resources";
import { SlotStatus } from "~/files/SlotStatus";
import { Slot } from "~/files/slot";
import { words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Select, TextField } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { GENOMIC_KINDS, type Way } from "./request";
import "~/setup/setup.css";

interface Props {
  slots: Slot[];
  way: Way;
  project: string | undefined;
  onChange: (change: (slots: Slot[]) => Slot[]) => void;
  regulatorOf: (slot: Slot) => string;
  onRegulator: (slot: Slot, name: string) => void;
}

function titleOf({ kind }: Slot, way: Way): string {
  if (kind === "sequences") return way === "promoters" ? "Promoters" : "Genome";
  if (kind === "peaks" && way === "regions") return "Open chromatin";
  return kind ? KINDS[kind] : "File";
}

export function Inputs({ slots, way, project, onChange, regulatorOf, onRegulator }: Props) {
  const [isChoosing, setChoosing] = useState(false);
  const holding = (file: Dataset) => slots.find((slot) => slot.state.dataset?.id === file.id);
  const add = (more: Slot[]) => onChange((last) => [...last, ...more]);
  const remove = (slot: Slot) => {
    slot.abandon();
    onChange((last) => last.filter((each) => each !== slot));
  };
  function toggle(file: Dataset) {
    const slot = holding(file);
    if (slot) remove(slot);
    else add([Slot.of(file)]);
  }
  const earlier = (
    <Button icon={FolderOpen} onClick={() => setChoosing(true)}>
      Earlier files
    </Button>
  );
  return (
    <Card title="Files" actions={earlier}>
      {slots.length > 0 && (
        <ul class="plain-list inputs">
          {slots.map((slot) => (
            <li key={slot.key} aria-label={slot.name}>
              <div class="input-line">
                <span class="eyebrow">{titleOf(slot, way)}</span>
                <div class="grow">
                  <strong class="wraps">{slot.name}</strong>
                  <div class="row small">
                    <SlotStatus slot={slot} />
                  </div>
                </div>
                {way === "peaks" && slot.kind === "peaks" && (
                  <TextField label="Regulator" value={regulatorOf(slot)} onChange={(name) => onRegulator(slot, name)} />
                )}
                <Button small kind="quiet" icon={X} title={`Remove ${slot.name}`} onClick={() => remove(slot)} />
              </div>
              {(slot.error || (slot.ready?.kind && !GENOMIC_KINDS.includes(slot.ready.kind))) && (
                <div class="input-detail">
                  <Reading slot={slot} />
                </div>
              )}
            </li>
          ))}
        </ul>
      )}
      <DropZone
        large={slots.length === 0}
        onFiles={(files) => add(bundles(files).map((bundle) => Slot.upload(bundle, { project })))}
      >
        Drop motifs, a genome, its annotation or peaks here, or click to choose them.
      </DropZone>
      <PublicFiles onFiles={(files) => add(files.filter((file) => !holding(file)).map(Slot.of))} />
      <ul class="plain-list hint">
        <li>
          <strong>From sequence:</strong> motifs (JASPAR, MEME, HOMER, TRANSFAC or CIS-BP) with a genome in FASTA and
          its GTF or GFF3, or with promoters in FASTA. ATAC-seq peaks keep the scan to open chromatin.
        </li>
        <li>
          <strong>From ChIP-seq:</strong> a BED, narrowPeak or broadPeak file for each regulator, and a GTF or GFF3.
        </li>
        <li>
          <strong>Orthologs</strong> or an <strong>identifier map</strong> (optional) credit motifs to this organism's
          genes.
        </li>
      </ul>
      {isChoosing && (
        <FileChooser isChosen={(file) => Boolean(holding(file))} onToggle={toggle} onClose={() => setChoosing(false)} />
      )}
    </Card>
  );
}

function PublicFiles({ onFiles }: { onFiles: (files: Dataset[]) => void }) {
  const { data: catalogue } = useResource(listResources, null);
  const get = useAction(async (name: string) => onFiles(await getResources(name)));
  const offered = catalogue?.items.filter(({ kind }) => GENOMIC_KINDS.includes(kind)) ?? [];
  const options = offered.map(({ name, organism, title }) => ({ value: name, label: `${words(organism)}: ${title}` }));
  return (
    <>
      <Select
        label="Add a public file"
        hint="It is downloaded once from its publisher, for everyone here."
        value=""
        options={[{ value: "", label: "Choose…" }, ...options]}
        onChange={(name) => name && get.run(name)}
      />
      <ErrorNotice error={get.error} />
    </>
  );
}
