import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { toast } from "./toast";
import "./controls.css";

interface Look {
  kind?: "primary" | "plain" | "quiet" | "danger";
  small?: boolean;
  icon?: LucideIcon;
  title?: string;
  children?: ComponentChildren;
}

const classes = ({ kind = "plain", small }: Look) => `button ${kind}${small ? " compact" : ""}`;

interface ButtonProps extends Look {
  onClick?: () => void;
  submit?: boolean;
  disabled?: boolean;
  busy?: boolean;
  pressed?: boolean;
}

/** Without children it shows only its icon, and `title` names it. */
export function Button(props: ButtonProps) {
  const { icon: Icon, title, children, onClick, submit, disabled, busy, pressed } = props;
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`${classes(props)}${children ? "" : " icon-only"}`}
      title={title}
      aria-label={children ? undefined : title}
      aria-busy={busy}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={(event) => {
        // The second half of a double click must not confirm what the first half only asked about.
        if (props.kind === "danger" && event.detail > 1) event.preventDefault();
        else if (!busy) onClick?.();
      }}
    >
      {busy ? <span class="spinner" /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function LinkButton(props: Look & { href: string; download?: boolean; onClick?: () => void }) {
  const { icon: Icon, title, children, href, download, onClick } = props;
  return (
    <a class={classes(props)} href={href} title={title} download={download ? "" : undefined} onClick={onClick}>
      {Icon && <Icon aria-hidden />}
      {children}
    </a>
  );
}

/** An action that reads as a link inside a sentence or a table. */
export function TextButton({ onClick, children }: { onClick: () => void; children: ComponentChildren }) {
  return (
    <button type="button" class="text-button" onClick={onClick}>
      {children}
    </button>
  );
}

export function CopyButton({ text, ...look }: Look & { text: string }) {
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      toast("Copied.");
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP, as a lab server may be.
      window.prompt("Copy this text:", text);
    }
  }
  return <Button {...look} onClick={copy} />;
}
