import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "~/api/hooks";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Form } from "./Field";
import { ErrorNotice } from "./Notice";

interface Props {
  title: string;
  /** The label of the button that does it. */
  verb: string;
  danger?: boolean;
  act: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** Asks before doing something. It closes once that is done, and stays open with the cause if it fails. */
export function ActionDialog({ title, verb, danger, act, onClose, children }: Props) {
  const action = useAction(() => act().then(onClose));
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={action.run}>
        {children}
        <ErrorNotice error={action.error} />
        <div class="row end">
          <Button onClick={onClose}>Cancel</Button>
          <Button submit kind={danger ? "danger" : "primary"} busy={action.busy}>
            {verb}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

/** A place for one dialog at a time: render `dialog`, and call `open` with what draws it. */
export function useDialog(afterClose?: () => void) {
  const [dialog, setDialog] = useState<ComponentChildren>(null);
  function close() {
    setDialog(null);
    afterClose?.();
  }
  return [dialog, (draw: (close: () => void) => ComponentChildren) => setDialog(draw(close))] as const;
}
