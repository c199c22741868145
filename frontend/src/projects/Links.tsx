import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { hasAccounts } from "~/account/session";
import { answer, api, type Schema } from "~/api/client";
import { useResource } from "~/api/hooks";
import { words } from "~/text/format";
import { Badge } from "~/ui/Card";
import { Dialog } from "~/ui/Dialog";
import { Issued } from "~/ui/Issued";
import { Notice } from "~/ui/Notice";
import { Ticks } from "~/ui/Ticks";

const MOST_VIEWS = 200;

interface Props {
  network: string;
  /** What a new link opens on: the view that it keeps, if it needs one, and what follows the # given that view's id. */
  opening?: { view: () => Schema<"NewLink">["view"]; address: (view: string) => string };
  /** Further choices for a new link. */
  children?: ComponentChildren;
  onClose: () => void;
}

/** Makes, lists and revokes a network's read-only links. */
export function LinksDialog({ network, opening, children, onClose }: Props) {
  const path = { network_id: network };
  const [chosen, setChosen] = useState<string[]>([]);
  const saved = useResource(
    (signal) =>
      answer(
        api.GET("/api/v1/networks/{network_id}/views", { params: { path, query: { limit: MOST_VIEWS } }, signal }),
      ),
    network,
  );
  async function issue(request: Schema<"NewLink">) {
    const body = { ...request, view: opening?.view(), views: chosen };
    const link = await answer(api.POST("/api/v1/networks/{network_id}/links", { params: { path }, body }));
    const url = new URL(link.path, location.origin);
    if (opening) url.hash = opening.address(link.view ?? "");
    // What was chosen for one reader must not go to the next unnoticed.
    setChosen([]);
    return { ...link, secret: url.href };
  }
  const revoke = (link_id: string) =>
    answer(api.DELETE("/api/v1/networks/{network_id}/links/{link_id}", { params: { path: { ...path, link_id } } }));
  return (
    <Dialog wide title="Read-only links" onClose={onClose}>
      <p class="muted">
        Whoever holds a link can explore and export this network and see the expression behind it, with no account. They
        can change nothing, and see neither whom it is for nor your other links.
        {opening && " It opens on the view that you have now."} A link ends for good when its maker is disabled or can
        no longer edit the network.
      </p>
      {!hasAccounts.value && <Notice>This server answers only on this computer, so its links open only here.</Notice>}
      {children}
      {saved.data && saved.data.total > 0 && (
        <Ticks
          label="Saved views that the new link may also open, with their names and values"
          options={saved.data.items.map(({ id, name }) => ({ value: id, label: name }))}
          isOn={(id) => chosen.includes(id)}
          onToggle={(id, on) => setChosen(on ? [...chosen, id] : chosen.filter((each) => each !== id))}
        />
      )}
      <Issued<Schema<"LinkView">>
        noun="link"
        nameLabel="Whom it is for"
        empty="This network has no links."
        list={(query, signal) =>
          answer(api.GET("/api/v1/networks/{network_id}/links", { params: { path, query }, signal }))
        }
        issue={issue}
        revoke={revoke}
        columns={[
          { key: "maker", header: "Made by", cell: ({ maker }) => <span class="wraps">{maker}</span> },
          {
            key: "state",
            header: "State",
            cell: ({ state }) => <Badge level={state === "live" ? "good" : undefined}>{words(state)}</Badge>,
          },
        ]}
      />
    </Dialog>
  );
}
