import { ShieldCheck } from "lucide-preact";
import { hasAccounts, me } from "~/account/session";
import { Page } from "~/app/Page";
import { Empty } from "~/ui/States";
import { Status } from "./Status";
import { Users } from "./Users";

export function AdminPage() {
  return (
    <Page title="Server">
      {me().is_admin ? (
        <>
          <Status />
          {hasAccounts.value && <Users />}
        </>
      ) : (
        <Empty icon={ShieldCheck} title="This page is for administrators">
          It shows the workers, the queue, the disk and the users.
        </Empty>
      )}
    </Page>
  );
}
