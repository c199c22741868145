import { Checkbox, NumberField } from "~/ui/Field";
import type { Request, Way } from "./request";

export type Chosen = NonNullable<Request["settings"]>;

const USED: Record<Way, (keyof Chosen)[]> = {
  genome: ["upstream", "downstream", "targets", "skip_masked", "force"],
  regions: ["half_distance", "targets", "skip_masked", "force"],
  promoters: ["targets", "skip_masked"],
  peaks: ["half_distance", "force"],
};
const NUMBERS = [
  { name: "upstream", label: "Bases before a start site", usual: "From the genes' spacing" },
  { name: "downstream", label: "Bases after a start site", usual: "From the genes' spacing" },
  { name: "half_distance", label: "Distance at which a peak counts half", usual: "From the genes' spacing" },
  { name: "targets", label: "Genes kept for each motif", usual: "500" },
] as const;
const SWITCHES = [
  { name: "skip_masked", label: "Leave out repeats (lower-case bases)" },
  { name: "force", label: "Go on even if the files seem to be of different builds" },
] as const;

/** Without those that are hidden, because these files have no use for them. */
export const usedSettings = (chosen: Chosen, way: Way): Chosen =>
  Object.fromEntries(USED[way].map((name) => [name, chosen[name]]));

export function Settings({ chosen, way, onChange }: { chosen: Chosen; way: Way; onChange: (all: Chosen) => void }) {
  const isUsed = ({ name }: { name: keyof Chosen }) => USED[way].includes(name);
  return (
    <>
      {NUMBERS.filter(isUsed).map(({ name, label, usual }) => (
        <NumberField
          key={name}
          label={label}
          placeholder={usual}
          min={0}
          value={chosen[name] ?? null}
          onChange={(value) => onChange({ ...chosen, [name]: value ?? undefined })}
        />
      ))}
      {SWITCHES.filter(isUsed).map(({ name, label }) => (
        <Checkbox
          key={name}
          label={label}
          value={chosen[name] ?? false}
          onChange={(value) => onChange({ ...chosen, [name]: value })}
        />
      ))}
    </>
  );
}
