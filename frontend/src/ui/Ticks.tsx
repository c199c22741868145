import { useState } from "preact/hooks";
import { count } from "~/text/format";
import { Checkbox, type Option, TextField } from "./Field";

const MOST_SHOWN = 60;

interface Props {
  label: string;
  bare?: boolean;
  options: readonly (Option<string> & { aside?: string })[];
  isOn: (value: string) => boolean;
  onToggle: (value: string, on: boolean) => void;
}

/** Check boxes in columns. A long list shows its start, with a search for the rest. */
export function Ticks({ label, bare, options, isOn, onToggle }: Props) {
  const [search, setSearch] = useState("");
  const found = options.filter((option) => option.label.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <fieldset class="field">
      <legend class={bare ? "visually-hidden" : undefined}>{label}</legend>
      {options.length > MOST_SHOWN && (
        <TextField bare label={`Search: ${label}`} placeholder="Search" value={search} onChange={setSearch} />
      )}
      <div class="ticks">
        {found.slice(0, MOST_SHOWN).map(({ value, ...option }) => (
          <Checkbox key={value} {...option} value={isOn(value)} onChange={(on) => onToggle(value, on)} />
        ))}
      </div>
      {found.length > MOST_SHOWN && <p class="hint">Search to find the other {count(found.length - MOST_SHOWN)}.</p>}
    </fieldset>
  );
}
