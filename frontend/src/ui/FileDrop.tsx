import { Upload } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import "./controls.css";

interface Props {
  label: string;
  onFile: (file: File) => void;
  disabled?: boolean;
  large?: boolean;
  children?: ComponentChildren;
}

/** The file input itself covers the area, so dropping, clicking and the keyboard are all the browser's own. */
export function FileDrop({ label, onFile, disabled, large, children }: Props) {
  const [over, setOver] = useState(false);
  return (
    <div class={`file-drop${large ? " large" : ""}${over ? " over" : ""}`}>
      <input
        type="file"
        aria-label={label}
        disabled={disabled}
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={() => setOver(false)}
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          if (file) onFile(file);
          input.value = "";
        }}
      />
      <Upload aria-hidden />
      <div>{children ?? "Drop a file here, or choose one"}</div>
    </div>
  );
}
