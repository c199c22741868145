import { Select } from "~/ui/Field";
import { useExplorer } from "../state/explorer";

export function SampleColumn({ label }: { label: string }) {
  const { summary, sampleColumn } = useExplorer();
  const names = Object.keys(summary.sample_columns);
  if (names.length === 0) return null;
  function choose(name: string) {
    sampleColumn.value = name;
  }
  return (
    <div class="inline-field">
      <Select
        label={label}
        value={sampleColumn.value}
        options={["", ...names].map((value) => ({ value, label: value || "Nothing" }))}
        onChange={choose}
      />
    </div>
  );
}
