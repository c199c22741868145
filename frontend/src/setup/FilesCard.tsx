import { ChevronDown, ChevronUp, ClipboardList, FolderOpen, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAction } from "~/api/hooks";
import type { Dataset, Kind } from "~/api/uploads";
import { BindingOffer } from "~/binding/BindingOffer";
import { DropZone } from "~/files/DropZone";
import { FileChooser } from "~/files/FileChooser";
import { KINDS } from "~/files/kinds";
import { Reading } from "~/files/Reading";
import { SlotStatus } from "~/files/SlotStatus";
import { Slot } from "~/files/slot";
import { Button, TextButton } from "~/ui/Button";
import { Badge, Card } from "~/ui/Card";
import { ActionDialog } from "~/ui/dialogs";
import { Select, TextField } from "~/ui/Field";
import { ErrorNotice, Notice } from "~/ui/Notice";
import { DropWords } from "./DropWords";
import type { Draft } from "./draft";
import { LIST_ROLES, type ListRole } from "./geneLists";
import { PasteGenes } from "./PasteGenes";
import { pasteRegulators } from "./pasting";
import { roleOf } from "./roles";

const ORDER = Object.keys(KINDS);
const place = ({ kind }: Slot) => (kind ? ORDER.indexOf(kind) : ORDER.length);

/** What each optional file adds, by its role. Those that the chosen question uses are suggested. */
const GAINS: Record<string, string> = {
  prior: "from CollecTRI, say, they name the regulators behind a response, and sharpen a network",
  regulators: "gives edges a direction, and makes a run faster",
  samples: "gives times, conditions, batches and knockouts",
  evidence: "binding or motifs, which help to tell the driver from its followers",
  gene_sets: "pathways, which are scored beside the regulators",
  ppi: "from STRING or BioGRID, they reveal complexes",
  orthologs: "let another species' known targets serve yours",
};

export function FilesCard({ draft }: { draft: Draft }) {
  const [dialog, setDialog] = useState<"earlier" | "regulators" | "genes">();
  const join = useAction(() => draft.joinSamples());
  const slots = draft.slots.value.toSorted((a, b) => place(a) - place(b) || a.key - b.key);
  const missing = Object.keys(GAINS)
    .flatMap((name) => draft.roles.find((role) => role.name === name) ?? [])
    .filter((role) => !draft.filling(role).length && !(role.name === "samples" && draft.isTable))
    .filter((role) => !draft.choices.value.resources || ["samples", "ppi"].includes(role.name));
  const close = () => setDialog(undefined);
  function toggle(file: Dataset) {
    const slot = draft.holding(file);
    if (slot) draft.remove(slot);
    else draft.add(Slot.of(file));
  }
  return (
    <Card
      title="Files"
      actions={
        <>
          {!draft.used("expression") && (
            <Button icon={ClipboardList} onClick={() => setDialog("genes")}>
              Paste genes
            </Button>
          )}
          {draft.used("expression") && !draft.scoresActivity && (
            <Button icon={ClipboardList} onClick={() => setDialog("regulators")}>
              Paste regulators
            </Button>
          )}
          <Button icon={FolderOpen} onClick={() => setDialog("earlier")}>
            Earlier files
          </Button>
        </>
      }
    >
      {draft.loneSamples.length > 1 && (
        <Notice>
          {draft.loneSamples.length} files each hold one sample.{" "}
          <TextButton onClick={join.run}>Join them into one matrix</TextButton>
        </Notice>
      )}
      <ErrorNotice error={join.error} />
      {slots.length > 0 && (
        <ul class="plain-list inputs">
          {slots.map((slot) => (
            <Input key={slot.key} draft={draft} slot={slot} />
          ))}
        </ul>
      )}
      <DropZone large={slots.length === 0} onFiles={(files) => draft.upload(files)}>
        {slots.length === 0 ? <DropWords /> : "Drop more files here, or click to choose them."}
      </DropZone>
      {missing.length > 0 && (
        <ul class="plain-list hint">
          {missing.map(({ name, kind }) => (
            <li key={name}>
              <strong>{KINDS[kind as Kind]}</strong>
              {name === "prior" && draft.lacksPrior ? "" : " (optional)"}: {GAINS[name]}.
            </li>
          ))}
        </ul>
      )}
      <BindingOffer slots={slots} hasTargets={draft.hasPrior || draft.offersPrior} />
      {dialog === "earlier" && (
        <FileChooser isChosen={(file) => Boolean(draft.holding(file))} onToggle={toggle} onClose={close} />
      )}
      {dialog === "regulators" && <PasteRegulators draft={draft} onClose={close} />}
      {dialog === "genes" && <PasteGenes draft={draft} onClose={close} />}
    </Card>
  );
}

function Input({ draft, slot }: { draft: Draft; slot: Slot }) {
  const [asked, setAsked] = useState<boolean>();
  const { kind, ready, error, name } = slot;
  const role = roleOf(draft.roles, kind);
  const isList = kind === "regulators" && !draft.used("expression");
  const isInput = draft.isInput(slot);
  const isSpare = isList ? draft.isOfLists && !isInput : kind && !role?.several && draft.used(kind) !== slot;
  const needsLook = Boolean(ready?.notices?.some((notice) => notice.level === "warning"));
  const isOpen = asked ?? (Boolean(error) || (needsLook && kind === "expression" && !isSpare));
  return (
    <li aria-label={name}>
      <div class="input-line">
        <span class="eyebrow">{isList ? "List of genes" : kind ? KINDS[kind] : "File"}</span>
        <div class="grow">
          <strong class="wraps">{name}</strong>
          <div class="row small">
            <SlotStatus slot={slot} />
            {needsLook && <Badge level="warning">Worth a look</Badge>}
            {ready && isSpare && (
              <>
                <Badge level="warning">Not used</Badge>
                <TextButton onClick={() => draft.add(slot)}>Use this one instead</TextButton>
              </>
            )}
            {ready && !isSpare && !isInput && <Badge>{whyUnused(draft, kind)}</Badge>}
            {ready && isList && <ListContents draft={draft} slot={slot} id={ready.id} />}
          </div>
        </div>
        {slot.state.dataset && (
          <button type="button" class="button quiet compact" aria-expanded={isOpen} onClick={() => setAsked(!isOpen)}>
            Preview
            {isOpen ? <ChevronUp aria-hidden /> : <ChevronDown aria-hidden />}
          </button>
        )}
        <Button small kind="quiet" icon={X} title={`Remove ${name}`} onClick={() => draft.remove(slot)} />
      </div>
      {isOpen && (
        // Once the user is at work in it, it stays open whatever the next reading says.
        <div class="input-detail" onFocusIn={() => setAsked(true)} onChange={() => setAsked(true)}>
          <Reading slot={slot} />
        </div>
      )}
    </li>
  );
}

function whyUnused(draft: Draft, kind: Kind | undefined): string {
  if (kind === "reference") return "Kept for evaluating the result";
  if (!roleOf(draft.methods.inputs, kind)) return "Not an input of a run";
  return draft.method ? "Not used for this question" : "Waiting for the data";
}

function ListContents({ draft, slot, id }: { draft: Draft; slot: Slot; id: string }) {
  return (
    <Select
      bare
      label={`What ${slot.name} holds`}
      value={draft.listRole(slot)}
      options={Object.entries(LIST_ROLES).map(([value, label]) => ({ value: value as ListRole, label }))}
      onChange={(role) => {
        draft.listRoles.value = { ...draft.listRoles.value, [id]: role };
      }}
    />
  );
}

function PasteRegulators({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const [text, setText] = useState("");
  const add = () => pasteRegulators(draft, text);
  return (
    <ActionDialog title="Paste regulators" verb="Use these" act={add} onClose={onClose}>
      <TextField
        label="Gene names"
        hint="Symbols or identifiers: one a line, or separated by commas."
        required
        rows={10}
        value={text}
        onChange={setText}
      />
    </ActionDialog>
  );
}
