import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · regloom`;
  }, [title]);
}

interface Props {
  title: string;
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A centred page under its heading. */
export function Page({ title, lead, actions, children }: Props) {
  useTitle(title);
  return (
    <div class="page stack loose">
      <div class="row spread">
        <div class="stack tight grow">
          <h1>{title}</h1>
          {lead && <p class="muted prose">{lead}</p>}
        </div>
        {actions}
      </div>
      {children}
    </div>
  );
}
