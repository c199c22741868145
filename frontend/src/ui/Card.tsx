import type { ComponentChildren } from "preact";
import type { Level } from "./Notice";
import "./surfaces.css";

interface Props {
  id?: string;
  title?: string;
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({ id, title, lead, actions, children }: Props) {
  return (
    <section id={id} tabIndex={id ? -1 : undefined} class="card stack">
      {title && (
        <div class="stack tight">
          <div class="row spread">
            <h2>{title}</h2>
            {actions && <div class="row">{actions}</div>}
          </div>
          {lead && <p class="muted prose">{lead}</p>}
        </div>
      )}
      {children}
    </section>
  );
}

export function Badge({ level, children }: { level?: Level; children: ComponentChildren }) {
  return <span class={`badge ${level ?? ""}`}>{children}</span>;
}

export interface Fact {
  label: string;
  value: ComponentChildren;
  /** What the value means, in plain words. */
  meaning?: ComponentChildren;
}

/** Named values: one a line, or as large figures side by side. Entries that are false are left out. */
export function Facts({ facts, large }: { facts: readonly (Fact | false)[]; large?: boolean }) {
  return (
    <dl class={large ? "figures" : "facts"}>
      {facts.map(
        (fact) =>
          fact && (
            <div key={fact.label}>
              <dt>{fact.label}</dt>
              <dd class="value">{fact.value}</dd>
              {fact.meaning && <dd class="meaning">{fact.meaning}</dd>}
            </div>
          ),
      )}
    </dl>
  );
}
