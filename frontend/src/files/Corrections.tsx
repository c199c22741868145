import { useState } from "preact/hooks";
import type { Dataset } from "~/api/uploads";
import { words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Checkbox, NumberField, Select, TextField } from "~/ui/Field";
import { Ticks } from "~/ui/Ticks";
import type { ReadOptions } from "./slot";

interface Props {
  /** The last reading that worked, if one did. */
  file: Dataset | undefined;
  /** What can be chosen, which even a refused file may say. */
  choices: Dataset["choices"] | undefined;
  kind: Dataset["kind"];
  /** What the user has set. */
  options: ReadOptions;
  onChange: (change: ReadOptions) => void;
}

const named = (names: readonly string[]) => names.map((name) => ({ value: name, label: name || "(unnamed)" }));
const worded = (...names: string[]) => names.map((name) => ({ value: name, label: words(name) }));

const ORIENTATIONS = [
  { value: "genes_in_rows", label: "A gene" },
  { value: "samples_in_rows", label: "A sample" },
];
const HEADERS = [
  { value: true, label: "Headings" },
  { value: false, label: "Data" },
];

/** A control for each reading option that concerns this file, showing what was worked out until the user sets it. */
export function Corrections(props: Props) {
  const { file, choices, kind, options, onChange } = props;
  const understood: ReadOptions = file?.understood ?? {};
  const { sheets = [], layers = [], id_columns: ids = [], columns = [], organisms = [] } = choices ?? {};
  const isText = file ? Boolean(understood.separator) : sheets.length === 0;
  const isMatrix = kind === "expression";
  const naming = isMatrix ? ids : columns;
  const isNetworkMatrix = Boolean(understood.regulators_in);
  const hasPairs = ["ppi", "reference", "edges"].includes(kind ?? "") && columns.length > 1 && !isNetworkMatrix;

  const choice = chooser(props);

  return (
    <>
      {sheets.length > 1 && choice("sheet", "Sheet or file", named(sheets))}
      {layers.length > 1 && choice("layer", "Layer", named(layers))}
      {isMatrix && isText && choice("orientation", "Each row of the file is", ORIENTATIONS)}
      {naming.length > 1 &&
        ["expression", "samples", "regulators", "gene_sets", "gene_table"].includes(kind ?? "") &&
        choice("id_column", "Column of names", named(naming))}
      {kind === "gene_sets" && columns.length > 1 && choice("group_column", "Column of groups", named(columns))}
      {isNetworkMatrix && choice("regulators_in", "Regulators are in", worded("rows", "columns"))}
      {hasPairs && <PairColumns {...props} />}
      {columns.length > 2 && <ValueColumns {...props} hasPairs={hasPairs} />}
      {organisms.length > 1 && choice("organism", "Organism", named(organisms), "Any")}
      {kind === "ppi" && <InteractionFilters {...props} />}
      {isMatrix && file && <DataColumns file={file} options={options} onChange={onChange} />}
      {isText && <TextFormat {...props} />}
    </>
  );
}

/** Makes the menu of an option. `none` names a choice that stays on offer and unsets it. */
function chooser({ file, options, onChange }: Props) {
  const understood: ReadOptions = file?.understood ?? {};
  return function choice(
    name: keyof ReadOptions,
    label: string,
    offered: { value: unknown; label: string }[],
    none = "",
  ) {
    const value = options[name] ?? understood[name] ?? null;
    const isOffered = offered.some((option) => option.value === value);
    const blank =
      !isOffered || none ? [{ value: null, label: none || (name === "sheet" ? "Choose one" : "Automatic") }] : [];
    return (
      <Select
        label={label}
        value={isOffered ? value : null}
        options={[...blank, ...offered]}
        onChange={(chosen) => onChange({ [name]: chosen })}
      />
    );
  };
}

function TextFormat(props: Props) {
  const { file, options, onChange } = props;
  const choice = chooser(props);
  return (
    <details class="whole" open={!file}>
      <summary>Separator, headings and decimal mark</summary>
      <div class="fields">
        {choice("separator", "Separator", worded("tab", "comma", "semicolon", "space", "pipe"))}
        {choice("header", "The first row holds", HEADERS)}
        <NumberField
          label="Lines above the table"
          placeholder="Automatic"
          min={0}
          step={1}
          value={options.skip_lines ?? file?.understood?.skip_lines ?? null}
          onChange={(skip_lines) => onChange({ skip_lines })}
        />
        {choice("decimal", "Decimal mark", worded("point", "comma"))}
      </div>
    </details>
  );
}

function ValueColumns(props: Props & { hasPairs: boolean }) {
  const [choice, columns] = [chooser(props), named(props.choices?.columns ?? [])];
  if (props.kind === "prior") return choice("sign_column", "Sign column", columns);
  if (props.kind === "gene_table") return choice("score_column", "Score column", columns, "Automatic");
  return props.hasPairs ? choice("score_column", "Score column", columns) : null;
}

function PairColumns({ file, choices, kind, options, onChange }: Props) {
  const columns = choices?.columns ?? [];
  const pair = (options.pair_columns?.length ? options.pair_columns : file?.understood?.pair_columns) ?? [];
  const ends = kind === "ppi" ? ["First protein", "Second protein"] : ["Regulator column", "Target column"];
  function end(index: number) {
    const both = [0, 1].map((side) => pair[side] ?? (columns[side] as string));
    // Choosing the other end's column swaps the two.
    const choose = (name: string) => (name === both[1 - index] ? both.toReversed() : both.with(index, name));
    return (
      <Select
        label={ends[index] as string}
        value={pair[index] ?? ""}
        options={[...(pair.length ? [] : [{ value: "", label: "Automatic" }]), ...named(columns)]}
        onChange={(name) => onChange({ pair_columns: choose(name) })}
      />
    );
  }
  return (
    <>
      {end(0)}
      {end(1)}
    </>
  );
}

function InteractionFilters({ file, options, onChange }: Props) {
  return (
    <>
      <NumberField
        label="Lowest score"
        hint="From 0 to 1, or STRING's 0 to 1000."
        placeholder="None"
        min={0}
        max={1000}
        value={options.min_score ?? file?.understood?.min_score ?? null}
        onChange={(min_score) => onChange({ min_score })}
      />
      <Checkbox
        label="Physical interactions only"
        hint="Leaves out those marked as genetic or protein-DNA."
        value={options.physical_only ?? true}
        onChange={(physical_only) => onChange({ physical_only })}
      />
    </>
  );
}

function DataColumns({ file, options, onChange }: Pick<Props, "options" | "onChange"> & { file: Dataset }) {
  const { set_aside: removed = [], keep = [] } = options;
  const aside = [...(file.layout?.set_aside ?? []), ...(file.identifiers ?? []), ...removed];
  const { columns = [], samples = [] } = file.choices ?? {};
  const names = [...new Set([...aside, ...keep, ...samples, ...columns])].filter(
    (name) => name && name !== file.understood?.id_column,
  );
  const [typed, setTyped] = useState("");
  const isData = (name: string) => keep.includes(name) || !aside.includes(name);
  function toggle(name: string, on: boolean) {
    const others = (list: string[]) => list.filter((other) => other !== name);
    const undoes = (on ? removed : keep).includes(name);
    const added = undoes ? [] : [name];
    onChange({ set_aside: [...others(removed), ...(on ? [] : added)], keep: [...others(keep), ...(on ? added : [])] });
  }
  return (
    <details class="whole">
      <summary>What is read as data ({names.filter((name) => !isData(name)).length} set aside)</summary>
      <Ticks
        bare
        label="Read as data"
        options={named(names.toSorted(new Intl.Collator("en", { numeric: true }).compare))}
        isOn={isData}
        onToggle={toggle}
      />
      <div class="row set-aside">
        <TextField label="Any other row or column, by name" value={typed} onChange={setTyped} />
        <Button
          disabled={!typed.trim()}
          onClick={() => {
            toggle(typed.trim(), false);
            setTyped("");
          }}
        >
          Set aside
        </Button>
      </div>
    </details>
  );
}
