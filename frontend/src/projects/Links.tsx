import { hasAccounts } from "~/account/session";
import { answer, api, type Schema } from "~/api/client";
import { words } from "~/text/format";
import { Badge } from "~/ui/Card";
import { Dialog } from "~/ui/Dialog";
import { Issued } from "~/ui/Issued";
import { Notice } from "~/ui/Notice";

interface Props {
  network: string;
  /** What follows the # in a link for this reader, so that it opens on the view at hand. */
  place?: (name: string) => Promise<string>;
  onClose: () => void;
}

/** Makes, lists and revokes a network's read-only links. */
export function LinksDialog({ network, place, onClose }: Props) {
  const path = { network_id: network };
  async function issue(body: Schema<"NewLink">) {
    const address = await place?.(body.name ?? "");
    const link = await answer(api.POST("/api/v1/networks/{network_id}/links", { params: { path }, body }));
    return { ...link, secret: location.origin + link.path + (address ? `#${address}` : "") };
  }
  const revoke = (link_id: string) =>
    answer(api.DELETE("/api/v1/networks/{network_id}/links/{link_id}", { params: { path: { ...path, link_id } } }));
  return (
    <Dialog wide title="Read-only links" onClose={onClose}>
      <p class="muted">
        Whoever holds a link can explore and export this network and see the expression behind it, with no account. They
        can change nothing.{place && " It opens on the view that you have now."} A link ends for good when its maker is
        disabled or can no longer edit the network.
      </p>
      {!hasAccounts.value && <Notice>This server answers only on this computer, so its links open only here.</Notice>}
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
