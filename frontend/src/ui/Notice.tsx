import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-preact";
import { type ComponentChildren, toChildArray } from "preact";
import { messageOf } from "~/api/errors";
import { withOptionLabels } from "~/text/optionNames";
import "./surfaces.css";

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert, good: CircleCheck };

export type Level = keyof typeof ICONS;

export function Notice({ level = "info", children }: { level?: Level; children: ComponentChildren }) {
  const Icon = ICONS[level];
  return (
    <div class={`notice ${level}`} role={level === "error" ? "alert" : undefined}>
      <Icon aria-hidden />
      <div class="grow">
        {toChildArray(children).map((child) => (typeof child === "string" ? withOptionLabels(child) : child))}
      </div>
    </div>
  );
}

/** The server's notices, warnings first. */
export function Notices({ notices }: { notices: readonly { message: string; level: "info" | "warning" }[] }) {
  if (notices.length === 0) return null;
  const ordered = notices.toSorted((a, b) => Number(b.level === "warning") - Number(a.level === "warning"));
  return (
    <div class="stack tight">
      {ordered.map(({ message, level }) => (
        <Notice key={message} level={level}>
          {message}
        </Notice>
      ))}
    </div>
  );
}

/** Shows an action's error, if it has one. */
export function ErrorNotice({ error }: { error: unknown }) {
  return error ? <Notice level="error">{messageOf(error)}</Notice> : null;
}
