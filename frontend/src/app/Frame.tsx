import { CircleUser } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso";
import { account, hasAccounts } from "~/account/session";
import { Problems } from "~/admin/Problems";
import { LIBRARY } from "~/projects/projects";
import { Failure } from "~/ui/States";
import { Toasts } from "~/ui/toast";
import { FilesBeingWritten } from "~/ui/writing";
import logo from "./logo.svg";
import "./frame.css";

export function Frame({ children }: { children: ComponentChildren }) {
  const { path, wasPush } = useLocation() as ReturnType<typeof useLocation> & { wasPush: boolean };
  const [crash, recover] = useErrorBoundary();
  const main = useRef<HTMLElement>(null);
  // A new page starts at its top, for the eye and for the keyboard.
  useLayoutEffect(() => {
    if (crash) recover();
    main.current?.scrollTo(0, 0);
    if (wasPush) main.current?.focus();
  }, [path]);

  const user = account.value;
  const link = (href: string, label: ComponentChildren) => (
    <a href={href} aria-current={href === path ? "page" : undefined}>
      {label}
    </a>
  );
  return (
    <div class="frame">
      <header class="masthead">
        <button type="button" class="skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <a class="brand" href="/">
          <img src={logo} alt="" width={24} height={24} />
          regloom
        </a>
        {user && (
          <nav aria-label="Main">
            {link("/", "Runs")}
            {link("/new", "New run")}
            {link("/combine", "Combine")}
            {link("/files", "Files")}
            {link("/projects", "Projects")}
            {hasAccounts.value && link(`/projects/${LIBRARY}`, "Lab library")}
          </nav>
        )}
        <nav aria-label="About" class="masthead-end">
          {user?.is_admin && link("/admin", "Server")}
          <a href="/docs">REST API</a>
          <a href="/assets/licenses.txt">Licences</a>
          {user &&
            hasAccounts.value &&
            link(
              "/account",
              <span class="whoami">
                <CircleUser aria-hidden />
                <span class="visually-hidden">Account:</span> {user.name}
              </span>,
            )}
        </nav>
      </header>
      {user && <Problems />}
      <main ref={main} tabIndex={-1}>
        {crash ? <Failure error={crash} retry={() => location.reload()} /> : children}
      </main>
      <FilesBeingWritten />
      <Toasts />
    </div>
  );
}
