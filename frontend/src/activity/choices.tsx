/** The contrast and the regulator that every part shows. They are in the address. */

import { useId } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { useExplorer } from "~/explorer/state/explorer";
import { COLUMN, FOLD_CHANGES } from "~/explorer/state/view";
import { Field, Select } from "~/ui/Field";
import { toast } from "~/ui/toast";
import { type Contrast, type Score, useResults } from "./results";

const changeColumn = (contrast: string) => `${COLUMN}log2 fold change, ${contrast}`;

export function useChoices() {
  const [explorer, results] = [useExplorer(), useResults()];
  const { view } = explorer;
  const { contrasts } = results;
  const contrast: Contrast | undefined =
    contrasts.find((each) => each.contrast === view.contrast) ??
    contrasts.find((each) => each.contrast === results.record.fitted.leading_contrast) ??
    contrasts.find((each) => each.selected) ??
    contrasts.toSorted((a, b) => b.n_case - a.n_case)[0];
  const scores = useResource(
    async () => (contrast ? results.rows("activity", { contrast: contrast.contrast }) : []),
    contrast?.contrast,
  );
  const regulators = [...new Set([...results.regulators, ...(scores.data ?? []).map((score) => score.regulator)])];
  const first = scores.data?.find(({ selected }) => selected) ?? scores.data?.[0];
  const best = scores.data && (first?.regulator ?? regulators[0]);
  const regulator = regulators.includes(view.regulator) ? view.regulator : best;
  const score: Score | undefined = scores.data?.find((each) => each.regulator === regulator);

  function choose(changes: { contrast?: string; regulator?: string }) {
    const byChange = view.colour === FOLD_CHANGES || view.colour.startsWith(changeColumn(""));
    const recolours = byChange && changes.contrast && changeColumn(changes.contrast);
    explorer.change({ ...changes, colour: recolours || view.colour }, "activity");
  }

  /** Draws a regulator with its leading targets. */
  async function openRegulon(name: string) {
    const [gene] = (await explorer.ask.match(name)).genes;
    const edges = gene && (await explorer.ask.edges({ genes: [gene.id], role: "regulator", limit: 1 }));
    if (!gene || !edges?.total) return toast(`${name} is not among the leading regulators, which the network holds.`);
    explorer.change({ filter: {} });
    explorer.focus(gene.id);
  }

  return {
    contrast,
    scores,
    regulators,
    regulator,
    isChosen: regulator === view.regulator,
    score,
    choose,
    openRegulon,
  };
}

export type Choices = ReturnType<typeof useChoices>;

export function ContrastChoice({ choices: { contrast, choose } }: { choices: Choices }) {
  const { contrasts } = useResults();
  if (contrasts.length < 2) return null;
  const options = contrasts.map(({ contrast, tested, selected }) => ({
    value: contrast,
    label: tested ? `${contrast} (${selected} selected)` : contrast,
  }));
  return (
    <div class="inline-field">
      <Select
        label={contrasts.every(({ kind }) => kind === "marker") ? "Group" : "Contrast"}
        value={contrast?.contrast}
        options={options}
        onChange={(contrast) => choose({ contrast, regulator: "" })}
      />
    </div>
  );
}

/** A box that completes a regulator's name, in any case. */
export function RegulatorChoice({ choices: { regulators, regulator, choose } }: { choices: Choices }) {
  const id = useId();
  function pick(input: HTMLInputElement, isFinal: boolean) {
    const text = input.value.trim().toLowerCase();
    const fitting = regulators.filter((name) => name.toLowerCase().startsWith(text));
    const exact = fitting.find((name) => name.length === text.length);
    const found = isFinal ? (exact ?? fitting[0]) : fitting.length === 1 && exact;
    if (text && found) {
      input.value = "";
      choose({ regulator: found });
    } else if (text && isFinal) toast(`${input.value} has too few measured targets here, or is not in the prior.`);
  }
  return (
    <div class="inline-field">
      <Field label="Find a regulator">
        {(attributes) => (
          <input
            {...attributes}
            class="input"
            list={id}
            placeholder={regulator}
            autocomplete="off"
            spellcheck={false}
            onInput={(event) => pick(event.currentTarget, false)}
            onChange={(event) => pick(event.currentTarget, true)}
          />
        )}
      </Field>
      <datalist id={id}>
        {regulators.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}
