/** The pieces that every card is made of. */

import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "~/ui/Button";
import { useExplorer } from "../state/explorer";

interface HeadProps {
  kind: string;
  title: ComponentChildren;
  children?: ComponentChildren;
}

export function CardHead({ kind, title, children }: HeadProps) {
  const explorer = useExplorer();
  return (
    <div class="card-head stack">
      <div>
        <p class="eyebrow">{kind}</p>
        <h2>{title}</h2>
      </div>
      <Button small kind="quiet" icon={X} title="Close the card" onClick={() => explorer.select(undefined)} />
      {children}
    </div>
  );
}

export function Block({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <div class="block stack">
      <div class="row spread">
        <h3>{title}</h3>
        {aside && <span class="hint">{aside}</span>}
      </div>
      {children}
    </div>
  );
}
