import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { count } from "~/text/format";
import { OPTION_LABELS, withOptionLabels } from "~/text/optionNames";
import { Button, TextButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { NumberField, Select } from "~/ui/Field";
import { Ticks } from "~/ui/Ticks";
import type { Choices, Draft } from "./draft";
import { SettingField } from "./SettingField";
import { changedFrom, defaultsOf, settingsOf, type Values } from "./schema";
import type { DryRun } from "./useCheck";

type Preparation = Choices["preparation"];
type Levels = Record<string, Record<string, number>>;

const TRANSFORMS = [
  { value: "auto", label: "Decide from the values" },
  { value: "counts", label: "Counts: filter, correct for depth, log" },
  { value: "log", label: "Take logs" },
  { value: "none", label: "Leave them alone" },
] as const;

const TIMES = [
  { value: "auto", label: "If they are clear (15min, 1h)" },
  { value: "always", label: "Also t0, t1 and 0, 1, 2" },
  { value: "never", label: "Never" },
] as const;

/** These have controls of their own. Any other setting gets the one that its schema implies. */
const LAID_OUT =
  "transform variable_genes subset remove_batch max_cells pool_size pool_by times_from_names related_by leave_out".split(
    " ",
  );

export function PreparationCard({ draft, check, schema }: { draft: Draft; check: DryRun; schema: Values }) {
  const values = draft.choices.value.preparation;
  const changed = Object.keys(values).length;
  const levels: Levels = check.levels;
  const set = (change: Preparation) =>
    draft.choose({ preparation: changedFrom(defaultsOf(schema), { ...draft.choices.value.preparation, ...change }) });

  function column(name: "remove_batch" | "pool_by", none: string, hint: string) {
    const names = new Set([...Object.keys(levels), ...(values[name] ? [values[name]] : [])]);
    return (
      <Select
        label={OPTION_LABELS[name]}
        hint={names.size ? hint : "It needs a sample sheet, or columns in the design."}
        disabled={names.size === 0}
        value={values[name] ?? ""}
        options={[{ value: "", label: none }, ...[...names].map((value) => ({ value, label: value }))]}
        onChange={(value) => set({ [name]: value || null })}
      />
    );
  }
  const amount = (name: "variable_genes" | "max_cells" | "pool_size", none: string, hint: string) => (
    <NumberField
      label={OPTION_LABELS[name]}
      hint={hint}
      placeholder={none}
      value={values[name] ?? null}
      onChange={(value) => set({ [name]: value })}
    />
  );

  return (
    <Card title="Preparation">
      {Boolean(check.steps?.length) && (
        <ol class="steps" aria-busy={check.loading}>
          {check.steps?.map(({ description, genes, samples }) => (
            <li key={description}>
              <span class="wraps">{withOptionLabels(description)}</span>
              <span class="hint nowrap" title="Genes × samples after this step">
                {count(genes)} × {count(samples)}
              </span>
            </li>
          ))}
        </ol>
      )}
      {check.steps?.length === 1 && <p class="muted">The values are used as they are.</p>}
      <details>
        <summary>Change the preparation{changed > 0 && ` (${changed} changed)`}</summary>
        <div class="fields">
          <Select
            label={OPTION_LABELS.transform}
            value={values.transform ?? "auto"}
            options={TRANSFORMS}
            onChange={(transform) => set({ transform })}
          />
          {amount("variable_genes", "All genes", "Listed regulators are always kept.")}
          {column("remove_batch", "No", "Differences between conditions are kept.")}
          {amount("max_cells", "All", "A random subsample, for speed.")}
          {amount("pool_size", "No pools", "Pooled within each condition and time.")}
          {column("pool_by", "No pools", "One sample for each donor, say.")}
          <Select
            label={OPTION_LABELS.times_from_names}
            hint="Used only when no sheet gives times."
            value={values.times_from_names ?? "auto"}
            options={TIMES}
            onChange={(times_from_names) => set({ times_from_names })}
          />
          {settingsOf(schema)
            .filter(({ name }) => !LAID_OUT.includes(name))
            .map((setting) => (
              <SettingField
                key={setting.name}
                setting={setting}
                value={(values as Values)[setting.name]}
                onChange={(value) => set({ [setting.name]: value })}
              />
            ))}
          <Subset levels={levels} value={values.subset ?? {}} onChange={(subset) => set({ subset })} />
          {changed > 0 && (
            <p class="whole">
              <TextButton onClick={() => draft.choose({ preparation: {} })}>Back to the default preparation</TextButton>
            </p>
          )}
        </div>
      </details>
    </Card>
  );
}

type Kept = Record<string, string[]>;

function Subset({ levels, value, onChange }: { levels: Levels; value: Kept; onChange: (value: Kept) => void }) {
  const [opened, setOpened] = useState<string[]>([]);
  const shown = [...new Set([...opened, ...Object.keys(value)])];
  const offered = Object.keys(levels).filter((name) => !shown.includes(name));
  function keep(column: string, kept: string[]) {
    setOpened(shown);
    onChange(Object.fromEntries(Object.entries({ ...value, [column]: kept }).filter(([, some]) => some.length > 0)));
  }
  function close(column: string) {
    keep(column, []);
    setOpened(shown.filter((name) => name !== column));
  }
  function ticks(column: string) {
    const kept = value[column] ?? [];
    const names = [...new Set([...Object.keys(levels[column] ?? {}), ...kept])];
    return (
      <div key={column} class="whole subset">
        <Ticks
          label={`Keep the samples whose ${column} is`}
          options={names.map((name) => ({
            value: name,
            label: name || "(empty)",
            aside: count(levels[column]?.[name]),
          }))}
          isOn={(name) => kept.includes(name)}
          onToggle={(name, on) => keep(column, on ? [...kept, name] : kept.filter((other) => other !== name))}
        />
        <Button small kind="quiet" icon={X} title={`Stop choosing by ${column}`} onClick={() => close(column)} />
      </div>
    );
  }
  return (
    <>
      <Select
        label="Use only some samples"
        hint={offered.length || shown.length ? "One cell type or genotype, say." : "It needs a sample sheet."}
        disabled={offered.length === 0}
        value=""
        options={[
          { value: "", label: "Choose by a column…" },
          ...offered.map((name) => ({ value: name, label: name })),
        ]}
        onChange={(column) => setOpened([...shown, column])}
      />
      {shown.map(ticks)}
    </>
  );
}
