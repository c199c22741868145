import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Resource } from "~/api/hooks";
import { Failure, Loading } from "~/ui/States";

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
          {lead && <p class="muted prose wraps">{lead}</p>}
        </div>
        {actions}
      </div>
      {children}
    </div>
  );
}

/** Stands in for a page whose subject is still loading, or could not be loaded. */
export function PendingPage({ title, resource: { error, reload } }: { title: string; resource: Resource<unknown> }) {
  if (!error) return <Loading />;
  return (
    <Page title={title}>
      <Failure error={error} retry={reload} />
    </Page>
  );
}
