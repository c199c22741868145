import type { FunctionComponent } from "preact";
import { Tabs } from "~/ui/Tabs";
import { useExplorer } from "./state/explorer";

interface Part {
  value: string;
  label: string;
  Content: FunctionComponent;
}

/** A section made of parts, with a list of them at its side. The open part is in the address. */
export function Parts({ label, parts }: { label: string; parts: readonly Part[] }) {
  const explorer = useExplorer();
  const [section, name] = explorer.place.value.split("/");
  const part = parts.find(({ value }) => value === name) ?? (parts[0] as Part);
  const open = (value: string) => explorer.open(`${section}/${value}`);
  return (
    <div class="sheet parts">
      <Tabs vertical label={label} options={parts} value={part.value} onChange={open} />
      <div class="stack loose" role="tabpanel" aria-label={part.label}>
        <part.Content key={part.value} />
      </div>
    </div>
  );
}
