import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAction, useResource } from "~/api/hooks";
import { dateTime } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import { Form, TextField } from "~/ui/Field";
import { ErrorNotice, Notice } from "~/ui/Notice";
import { Loaded } from "~/ui/States";
import { toast } from "~/ui/toast";
import { useExplorer } from "../state/explorer";
import { restored } from "../state/saved";
import { saveView } from "./saving";
import type { Drawn } from "./useDrawn";

export function SavedViews({ drawn }: { drawn: Drawn }) {
  const explorer = useExplorer();
  const { ask, opening, summary } = explorer;
  const views = useResource(ask.views, summary.id);
  const [name, setName] = useState(explorer.saved.value?.name ?? "");
  const [doomed, setDoomed] = useState<string>();
  const replaced = views.data?.items.find((each) => each.name === name.trim());

  const save = useAction(async () => {
    await saveView(explorer, drawn, name.trim(), replaced?.id);
    toast("Saved. This page’s address now opens the view.");
    views.reload();
  });
  const open = useAction(async (id: string) => {
    const saved = await ask.view(id);
    explorer.restore(restored(saved, opening));
    setName(saved.name);
  });
  const remove = useAction(async (id: string) => {
    await ask.deleteView(id);
    if (explorer.view.saved === id) explorer.forgetSaved();
    views.reload();
  });

  return (
    <div class="stack">
      {summary.may_edit && explorer.saved.value && explorer.isUnsaved && (
        <Notice>This view has changes that are not saved in “{explorer.saved.value.name}”.</Notice>
      )}
      {summary.may_edit && (
        <Form onSubmit={save.run}>
          <TextField
            label="Name of this view"
            hint="It keeps the genes, their places, the filter and the style, for this project’s members"
            required
            value={name}
            onChange={setName}
          />
          <Button submit kind="primary" busy={save.busy} disabled={drawn.waiting || explorer.drawn.length === 0}>
            {replaced ? "Replace the saved view" : "Save the view"}
          </Button>
        </Form>
      )}
      <ErrorNotice error={save.error ?? open.error ?? remove.error} />
      <Loaded resource={views}>
        {({ items }) => (
          <div class="filter-group stack">
            {items.length === 0 && (
              <p class="muted">
                {explorer.reachesProject ? "No view has been saved yet." : "This link has no saved views."}
              </p>
            )}
            {items.map(({ id, name, updated_at }) => (
              <div key={id} class="saved-view">
                <div class="grow">
                  <TextButton onClick={() => open.run(id)}>{name}</TextButton>
                  <span class="hint">{dateTime(updated_at)}</span>
                </div>
                {summary.may_edit && (
                  <Button
                    small
                    kind={doomed === id ? "danger" : "quiet"}
                    icon={Trash2}
                    title={`Delete ${name}`}
                    onClick={() => (doomed === id ? remove.run(id) : setDoomed(id))}
                  >
                    {doomed === id && "Delete?"}
                  </Button>
                )}
              </div>
            ))}
          </div>
        )}
      </Loaded>
    </div>
  );
}
