import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { useLocation } from "preact-iso";
import { Failure } from "~/ui/States";
import { Toasts } from "~/ui/toast";
import logo from "./logo.svg";
import { navigation } from "./routes";
import "./frame.css";

export function Frame({ children }: { children: ComponentChildren }) {
  const { path } = useLocation();
  const [crash] = useErrorBoundary();
  return (
    <div class="frame">
      <button type="button" class="skip" onClick={() => document.querySelector("main")?.focus()}>
        Skip to the content
      </button>
      <header class="masthead">
        <a class="brand" href="/">
          <img src={logo} alt="" width={24} height={24} />
          regloom
        </a>
        <nav aria-label="Main">
          {navigation.map(({ href, label }) => (
            <a key={href} href={href} aria-current={href === path ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <nav aria-label="About" class="masthead-end">
          <a href="/docs">REST API</a>
          <a href="/assets/licenses.txt">Licences</a>
        </nav>
      </header>
      <main tabIndex={-1}>{crash ? <Failure error={crash} retry={() => location.reload()} /> : children}</main>
      <Toasts />
    </div>
  );
}
