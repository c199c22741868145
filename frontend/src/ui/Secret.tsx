import { Copy } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { CopyButton } from "./Button";
import { Notice } from "./Notice";

/** A token or a link that the server shows only once. */
export function Secret({ label, text, children }: { label: string; text: string; children: ComponentChildren }) {
  return (
    <Notice level="good">
      <div class="stack tight">
        <p role="status">{children} Copy it now: it is not shown again.</p>
        <div class="row">
          <input
            class="input grow"
            readOnly
            aria-label={label}
            value={text}
            onFocus={(e) => e.currentTarget.select()}
          />
          <CopyButton icon={Copy} text={text}>
            Copy
          </CopyButton>
        </div>
      </div>
    </Notice>
  );
}
