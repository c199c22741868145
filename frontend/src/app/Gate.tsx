import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { SignIn } from "~/account/SignIn";
import { account, loadSession } from "~/account/session";
import { shareSecret } from "~/api/client";
import { useResource } from "~/api/hooks";
import { PendingPage } from "./Page";
import { ExplorerPage } from "./routes";

/** Shows the page once the user is known. An invitation and a read-only link carry their own secret. */
export function Gate({ children }: { children: ComponentChildren }) {
  const { path } = useLocation();
  const isOpen = path === "/invitation" || (path.startsWith("/networks/") && shareSecret() !== undefined);
  const session = useResource(async () => isOpen || loadSession(), isOpen);
  const user = account.value;
  useEffect(() => {
    if (user) ExplorerPage.preload();
  }, [user?.id]);
  if (isOpen || user) return children;
  return user === null ? <SignIn /> : <PendingPage title="regloom" resource={session} />;
}
