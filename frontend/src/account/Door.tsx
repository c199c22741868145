import type { ComponentChildren } from "preact";
import { useTitle } from "~/app/Page";
import "./account.css";

/** The narrow card of the screens that come before signing in. */
export function Door({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <div class="door card stack">
      <h1>{title}</h1>
      {children}
    </div>
  );
}
