import { Meter } from "~/charts/Meter";
import { count, plural } from "~/text/format";
import { TextButton } from "~/ui/Button";
import { ErrorNotice, Notice, Notices } from "~/ui/Notice";
import { useExplorer } from "../state/explorer";
import { same } from "../state/view";
import { useLatest } from "../useLatest";
import { ComplexLinks } from "./ComplexCard";
import { Block } from "./parts";
import { Verdict } from "./Verdict";

const LISTED = 8;

export function Findings() {
  const explorer = useExplorer();
  const { notices, complexes, selected, edges } = explorer.summary.record;
  const warnings = notices.filter(({ level }) => level === "warning");
  return (
    <>
      <div class="stack">
        <Verdict brief />
        <BetweenGroups />
        {explorer.hasCutOff && explorer.view.filter.top && selected === 0 && edges > 0 && (
          <Notice level="warning">The picture shows the best edges below the cut-off.</Notice>
        )}
        <Notices notices={warnings} />
        {notices.length > warnings.length && (
          <p class="small">
            <TextButton onClick={() => explorer.open("record")}>
              {plural(notices.length - warnings.length, "note")} on this result
            </TextButton>
          </p>
        )}
      </div>
      <TopRegulators />
      {complexes.length > 0 && (
        <Block title="Complexes" aside={count(complexes.length)}>
          <ComplexLinks complexes={complexes} />
        </Block>
      )}
    </>
  );
}

/** Edges that hold only between groups of samples are not selected, but may be real. */
function BetweenGroups() {
  const explorer = useExplorer();
  const { between_groups: edges } = explorer.summary;
  const { include = [] } = explorer.view.filter;
  if (edges === 0 || include.includes("between_groups")) return null;
  const add = () => explorer.filter({ selected: true, top: null, include: [...include, "between_groups"] });
  return (
    <p class="small">
      <TextButton onClick={add}>Show the {plural(edges, "edge")} seen only between groups</TextButton>
    </p>
  );
}

function TopRegulators() {
  const explorer = useExplorer();
  const { data, error } = useLatest(
    async (filter, signal) =>
      same(filter, explorer.opening.filter) ? null : explorer.ask.regulators({ ...filter, limit: LISTED }, signal),
    explorer.view.filter,
  );
  const regulators = (data?.items ?? explorer.summary.top_regulators).slice(0, LISTED);
  const links = regulators.map(({ targets, partners }) => targets + partners);
  if (regulators.length === 0) return null;
  // Without a direction to its edges, a gene is a hub and may as well be a target.
  const regulate = explorer.hasRegulatorList || regulators.some(({ targets }) => targets > 0);
  const supported = !explorer.hasCutOff || explorer.summary.record.selected > 0;
  const title = supported ? "Top regulators" : "Candidates only";
  return (
    <Block title={regulate ? title : "Best connected genes"} aside="linked genes">
      <ErrorNotice error={error} />
      <ol class="rows" aria-label="Top regulators">
        {regulators.map(({ id, label, top_targets }, index) => (
          <li key={id}>
            <button type="button" onClick={() => explorer.goTo(id)}>
              <strong>{label}</strong>
              <span class="hint grow">
                {top_targets
                  .slice(0, 4)
                  .map((target) => target.label)
                  .join(", ")}
              </span>
              <Meter share={(links[index] ?? 0) / Math.max(...links)} />
              <span class="amount">{count(links[index])}</span>
            </button>
          </li>
        ))}
      </ol>
      <p class="small">
        <TextButton onClick={() => explorer.open("analyse/regulators")}>The whole list</TextButton>
      </p>
    </Block>
  );
}
