import { count, number, percent, plural, words } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { Checkbox, NumberField, Select, Slider } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { useExplorer } from "../state/explorer";
import { same } from "../state/view";
import type { Counts } from "../types";
import { useLatest } from "../useLatest";
import { flagWords, qValueWords, SUPPORT } from "../words";

const Q_LIMITS = [0.2, 0.1, 0.05, 0.01, 0.001, 1e-6];

/** These repeat `selected` and `ppi`, or have a control of their own. */
const REDUNDANT = ["in_both", "in_ppi_only", "known"];
/** Unselected edges that are worth a look, and can be shown with the selected ones. */
const OFFERED = {
  predicted: {
    label: "And predicted edges",
    hint: "Ranked high by the data with your prior or evidence, and not tested",
  },
  known: { label: "And known edges", hint: "The rest of the prior, whether or not the data support it" },
  between_groups: { label: "And those between groups", hint: "They hold between groups of samples, but not within" },
};

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
const counted = (label: string, edges: number | undefined) =>
  edges === undefined ? label : `${label} (${count(edges)})`;
const toggled = (names: readonly string[] = [], name: string, on: boolean) =>
  on ? [...names, name] : names.filter((each) => each !== name);

export function FilterPanel() {
  const explorer = useExplorer();
  const { filter } = explorer.view;
  const { data: counts, error } = useLatest(explorer.ask.counts, filter);
  return (
    <div class="stack">
      <div class="row spread">
        <p class="tally" role="status">
          <strong>{count(counts?.edges)}</strong> {counts?.edges === 1 ? "edge" : "edges"} among{" "}
          {counts ? plural(counts.genes, "gene") : "…"}
        </p>
        {!same(filter, explorer.opening.filter) && (
          <TextButton onClick={() => explorer.change({ filter: explorer.opening.filter })}>Reset</TextButton>
        )}
      </div>
      <ErrorNotice error={error} />
      <CutOff counts={counts} />
      {counts && explorer.summary.flags.includes("known") && <Novelty counts={counts} />}
      {counts && <Confidence counts={counts} />}
      {counts && <Evidence counts={counts} />}
    </div>
  );
}

function CutOff({ counts }: { counts: Counts | undefined }) {
  const explorer = useExplorer();
  const { filter } = explorer.view;
  const { ladder, record } = explorer.summary;
  const top = filter.top ?? (filter.selected ? record.selected : record.edges);
  const stop = Math.max(
    0,
    ladder.findLastIndex((rung) => rung.rank <= top),
  );
  const rung = ladder[stop];
  const reading = filter.selected && !filter.top ? "the method’s own" : `best ${count(top)}`;
  return (
    <div class="filter-group stack">
      {explorer.hasCutOff && (
        <Checkbox
          label={filter.include ? "Selected edges" : "Selected edges only"}
          hint="Those that the method stands behind"
          aside={count(counts?.selected)}
          value={Boolean(filter.selected)}
          onChange={(on) =>
            explorer.filter(on ? { selected: true, top: null } : { selected: null, include: [], top: Math.max(1, top) })
          }
        />
      )}
      {Object.entries(OFFERED)
        .filter(([flag]) => counts?.unselected[flag] || filter.include?.includes(flag))
        .map(([flag, words]) => (
          <Checkbox
            key={flag}
            {...words}
            aside={count(counts?.unselected[flag])}
            value={Boolean(filter.include?.includes(flag))}
            onChange={(on) =>
              explorer.filter({ selected: true, top: null, include: toggled(filter.include, flag, on) })
            }
          />
        ))}
      {rung && (
        <Slider
          label="Cut-off"
          min={0}
          max={ladder.length - 1}
          value={stop}
          reading={reading}
          hint={
            rung.rank === filter.top &&
            `Score ${number(rung.score)} or more${rung.q_value === null ? "" : `, q-value near ${number(rung.q_value, 2)}`}`
          }
          onChange={(index) => explorer.filter({ selected: null, include: [], top: ladder[index]?.rank }, "cut-off")}
        />
      )}
      <details>
        <summary class="small">Exact score</summary>
        <NumberField
          label="Least score"
          hint={record.columns.score}
          value={filter.min_score ?? null}
          onChange={(min_score) => explorer.filter({ min_score })}
        />
      </details>
    </div>
  );
}

function Novelty({ counts }: { counts: Counts }) {
  const explorer = useExplorer();
  const { flags, without, support } = explorer.view.filter;
  const kinds = Object.entries(SUPPORT).filter(([kind]) => kind in counts.support);
  const choose = (kind: string) =>
    explorer.filter({
      flags: toggled(toggled(flags, "known", false), "known", kind === "known"),
      without: kind === "new" ? ["known"] : [],
      support: kind in SUPPORT ? (kind as keyof typeof SUPPORT) : null,
    });
  return (
    <div class="filter-group stack">
      <Select
        label="Known or new"
        hint="A known edge is in the prior"
        value={support ?? (flags?.includes("known") ? "known" : without?.includes("known") ? "new" : "")}
        options={[
          { value: "", label: "Either" },
          { value: "new", label: counted("New", counts.without.known) },
          { value: "known", label: counted("Known", counts.flags.known) },
          ...kinds.map(([value, label]) => ({
            value,
            label: counted(`Known, ${label.toLowerCase()}`, counts.support[value]),
          })),
        ]}
        onChange={choose}
      />
    </div>
  );
}

function Confidence({ counts: { histograms } }: { counts: Counts }) {
  const explorer = useExplorer();
  const { max_q = null, min_stability } = explorer.view.filter;
  const { q_value: q, stability } = histograms;
  if (!q && !stability) return null;
  const within = (limit: number) =>
    q?.bounds.includes(limit) ? sum(q.counts.slice(0, q.bounds.indexOf(limit))) : undefined;
  const limits = [...new Set([...Q_LIMITS, ...(max_q === null ? [] : [max_q])])];
  return (
    <div class="filter-group stack">
      {q && (
        <Select
          label="q-value"
          hint={qValueWords(explorer.summary.record)}
          value={max_q}
          options={[
            { value: null, label: "Any" },
            ...limits.map((value) => ({ value, label: counted(`At most ${number(value)}`, within(value)) })),
          ]}
          onChange={(max_q) => explorer.filter({ max_q })}
        />
      )}
      {stability && (
        <Slider
          label="Stability"
          hint="How often an edge returns when the samples are drawn again"
          min={0}
          max={1}
          step={0.05}
          value={min_stability ?? 0}
          reading={min_stability ? `${percent(min_stability)} or more` : "any"}
          onChange={(value) => explorer.filter({ min_stability: value || null }, "stability")}
        />
      )}
    </div>
  );
}

function Evidence({ counts }: { counts: Counts }) {
  const explorer = useExplorer();
  const { filter } = explorer.view;
  const { methods, flags, method_top, record } = explorer.summary;
  const member = explorer.summary.record.method === "combined" ? "source" : "method";
  const agreeing = methods.map((_, index) => ({
    value: index + 1,
    label: counted(`At least ${index + 1} of ${methods.length}`, sum(counts.agreeing.slice(index + 1))),
  }));
  return (
    <>
      <div class="filter-group stack">
        <Select
          label="Sign"
          value={filter.sign ?? null}
          options={[
            { value: null, label: "Either" },
            { value: "positive" as const, label: counted("Positive", counts.positive) },
            { value: "negative" as const, label: counted("Negative", counts.negative) },
          ]}
          onChange={(sign) => explorer.filter({ sign })}
        />
        <div class="stack tight">
          {flags
            .filter((flag) => (filter.flags?.includes(flag) && flag !== "known") || !REDUNDANT.includes(flag))
            .filter((flag) => !(flag in OFFERED) || counts.flags[flag] || filter.flags?.includes(flag))
            .map((flag) => (
              <Checkbox
                key={flag}
                label={flagWords(flag)}
                title={record.columns[flag]}
                aside={count(counts.flags[flag])}
                value={Boolean(filter.flags?.includes(flag))}
                onChange={(on) => explorer.filter({ flags: toggled(filter.flags, flag, on) })}
              />
            ))}
        </div>
      </div>
      {methods.length > 1 && (
        <div class="filter-group stack tight">
          <Select
            label={`${words(member)}s that agree`}
            hint={`A ${member} agrees if the edge is in its best ${count(method_top)}`}
            value={filter.min_methods ?? 0}
            options={[{ value: 0, label: "Any number" }, ...agreeing]}
            onChange={(min_methods) => explorer.filter({ min_methods })}
          />
          {methods.map((method) => (
            <Checkbox
              key={method}
              label={method}
              aside={count(counts.methods[method])}
              value={Boolean(filter.methods?.includes(method))}
              onChange={(on) => explorer.filter({ methods: toggled(filter.methods, method, on) })}
            />
          ))}
        </div>
      )}
    </>
  );
}
