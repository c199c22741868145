import { useState } from "preact/hooks";
import { hasAccounts } from "~/account/session";
import { answer, api, type Schema } from "~/api/client";
import { usePaged } from "~/api/paged";
import { dateTime } from "~/text/format";
import { Dialog } from "~/ui/Dialog";
import { IssueForm, RevokeButton } from "~/ui/issuing";
import { Notice } from "~/ui/Notice";
import { Secret } from "~/ui/Secret";
import { Loaded } from "~/ui/States";
import { Table } from "~/ui/Table";

/** Makes, lists and revokes a network's read-only links. */
export function LinksDialog({ network, onClose }: { network: string; onClose: () => void }) {
  const path = { network_id: network };
  const [made, setMade] = useState<Schema<"CreatedLink">>();
  const links = usePaged(
    (query, signal) => answer(api.GET("/api/v1/networks/{network_id}/links", { params: { path, query }, signal })),
    network,
    { limit: 8 },
  );
  async function create(body: Schema<"NewLink">) {
    setMade(await answer(api.POST("/api/v1/networks/{network_id}/links", { params: { path }, body })));
    links.reload();
  }
  async function revoke(id: string) {
    const params = { path: { ...path, link_id: id } };
    await answer(api.DELETE("/api/v1/networks/{network_id}/links/{link_id}", { params }));
    if (made?.id === id) setMade(undefined);
    links.reload();
  }
  return (
    <Dialog wide title="Read-only links" onClose={onClose}>
      <p class="muted">
        Whoever holds a link can explore and export this network and see the expression behind it, with no account. They
        can change nothing.
      </p>
      {!hasAccounts.value && <Notice>This server answers only on this computer, so its links open only here.</Notice>}
      <IssueForm label="Whom it is for" verb="Make a link" issue={create} />
      {made && (
        <Secret label="New link" text={location.origin + made.path}>
          This is the link for {made.name}.
        </Secret>
      )}
      <Loaded resource={links}>
        {({ items }) => (
          <Table
            label="Read-only links"
            rows={items}
            paging={links.paging}
            empty="This network has no links."
            columns={[
              { key: "name", header: "For", cell: (link) => <span class="wraps">{link.name}</span> },
              { key: "made", header: "Made", cell: (link) => dateTime(link.created_at) },
              { key: "expires", header: "Expires", cell: ({ expires_at: at }) => (at ? dateTime(at) : "Never") },
              {
                key: "actions",
                header: "Actions",
                numeric: true,
                cell: ({ id, name }) => <RevokeButton key={id} name={name} revoke={() => revoke(id)} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Dialog>
  );
}
