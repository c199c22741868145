import { useState } from "preact/hooks";
import { Checkbox, NumberField, Select, TextField } from "~/ui/Field";
import { Ticks } from "~/ui/Ticks";
import { type Setting, spelled } from "./schema";

interface Props {
  setting: Setting;
  value: unknown;
  onChange: (value: unknown) => void;
}

/** Limits are left to the dry run, whose refusal names them, so that what is shown is always what would be sent. */
export function SettingField({ setting, value, onChange }: Props) {
  const { label, hint, control, choices, standard } = setting;
  const field = { label, hint, onChange };
  const options = choices.map((choice) => ({ value: choice, label: spelled(choice) }));
  switch (control) {
    case "switch":
      return <Checkbox {...field} value={Boolean(value ?? standard)} />;
    case "choice": {
      const blank = standard === null ? [{ value: null, label: "Automatic" }] : [];
      return <Select<unknown> {...field} value={value ?? standard} options={[...blank, ...options]} />;
    }
    case "choices": {
      const on = (value ?? standard) as string[];
      const toggle = (name: string, isOn: boolean) =>
        onChange(choices.filter((c) => (c === name ? isOn : on.includes(c))));
      return <Ticks label={label} options={options} isOn={(name) => on.includes(name)} onToggle={toggle} />;
    }
    case "list":
      return <ListField {...field} value={(value ?? []) as string[]} />;
    case "text":
      return <TextField {...field} value={String(value ?? "")} onChange={(text) => onChange(text || standard)} />;
    default:
      return (
        <NumberField
          {...field}
          placeholder={String(standard ?? "Automatic")}
          value={(value ?? null) as number | null}
          onChange={(number) => onChange(number ?? standard)}
        />
      );
  }
}

const split = (text: string) => text.split(/[\n,;\t]/).flatMap((entry) => entry.trim() || []);

function ListField(props: { label: string; hint?: string; value: string[]; onChange: (value: string[]) => void }) {
  const [typed, setTyped] = useState<string>();
  function commit() {
    if (typed !== undefined) props.onChange(split(typed));
    setTyped(undefined);
  }
  return (
    <div onFocusOut={commit}>
      <TextField
        {...props}
        rows={2}
        placeholder="One a line"
        value={typed ?? props.value.join("\n")}
        onChange={setTyped}
      />
    </div>
  );
}
