import { Shuffle } from "lucide-preact";
import { ApiError } from "~/api/errors";
import { count } from "~/text/format";
import { Button } from "~/ui/Button";
import { Checkbox, Segmented, Select } from "~/ui/Field";
import { ErrorNotice, Notice, Notices } from "~/ui/Notice";
import { Progress } from "~/ui/States";
import { LAYOUTS, type LayoutName } from "../layout/arrangement";
import { ProjectFile } from "../ProjectFile";
import { useExplorer } from "../state/explorer";
import { COLUMN, FOLD_CHANGES, isOverview, type View } from "../state/view";
import type { Drawn } from "./useDrawn";

/** As DESeq2, edgeR, limma and Seurat name it. */
const FOLD_CHANGE = /fold|log2?.?fc/i;
const OVERVIEW_SIZES = [20, 40, 60, 120, 250, 500, 1000, 2000];

export function StylePanel({ drawn }: { drawn: Drawn }) {
  const explorer = useExplorer();
  const { view, summary } = explorer;
  const ofTheRun = summary.fold_changes.map((name) => ({ name, kind: "number" as const }));
  const columns = view.table ? (drawn.values?.columns ?? []) : ofTheRun;
  const choices = (of: { name: string }[]) => of.map(({ name }) => ({ value: COLUMN + name, label: name }));
  return (
    <div class="stack">
      <Select
        label="Layout"
        value={view.layout}
        options={Object.entries(LAYOUTS).map(([value, label]) => ({ value: value as LayoutName, label }))}
        onChange={(layout) => explorer.redraw({ layout })}
      />
      <Button small icon={Shuffle} onClick={() => explorer.redraw({})}>
        Arrange again
      </Button>
      {isOverview(view) ? (
        <Select
          label="Genes in the overview"
          value={view.overview}
          options={[...new Set([...OVERVIEW_SIZES, view.overview])].map((value) => ({
            value,
            label: `Up to ${count(value)}`,
          }))}
          onChange={(overview) => explorer.redraw({ overview })}
        />
      ) : (
        <Checkbox
          label="Draw every edge"
          hint="Otherwise a crowded view keeps its strongest"
          value={view.edges === "all"}
          onChange={(all) => explorer.change({ edges: all ? "all" : "best" })}
        />
      )}
      <div class="filter-group stack">
        <Select
          label="Colour genes by"
          value={view.colour === FOLD_CHANGES && columns[0] ? COLUMN + columns[0].name : view.colour}
          options={[
            { value: "role", label: "Role" },
            { value: "module", label: "Module" },
            { value: "degree", label: "Number of edges" },
            ...choices(columns),
          ]}
          onChange={(colour) => explorer.change({ colour })}
        />
        {drawn.modules.running && <Progress label="Finding modules" />}
        <ErrorNotice error={drawn.modules.error} />
        <Select
          label="Size genes by"
          value={view.size}
          options={[
            { value: "degree", label: "Number of edges" },
            { value: "same", label: "Nothing" },
            ...choices(columns.filter(({ kind }) => kind === "number")),
          ]}
          onChange={(size) => explorer.change({ size })}
        />
        <Segmented<View["labels"]>
          label="Names"
          value={view.labels}
          options={[
            { value: "all", label: "All" },
            { value: "regulators", label: "Regulators", disabled: !explorer.hasRegulatorList },
            { value: "none", label: "None" },
          ]}
          onChange={(labels) => explorer.change({ labels })}
        />
      </div>
      {explorer.reachesProject && <OwnValues drawn={drawn} />}
    </div>
  );
}

function OwnValues({ drawn: { table, values } }: { drawn: Drawn }) {
  const explorer = useExplorer();
  async function choose(id: string) {
    // If the table cannot be read, the view's own request for it shows why.
    const chosen = id ? await explorer.ask.geneTable(id).catch(() => undefined) : undefined;
    const numeric = chosen?.columns.filter((column) => column.numbers);
    const first = numeric?.find(({ name }) => FOLD_CHANGE.test(name)) ?? numeric?.[0] ?? chosen?.columns[0];
    const { colour, size } = explorer.opening;
    explorer.change({ table: id, colour: first ? COLUMN + first.name : colour, size });
  }
  const match = table.data?.match;
  const isGone = table.error instanceof ApiError && table.error.status === 404;
  return (
    <div class="filter-group stack small">
      <ProjectFile
        label="Your own values"
        hint={
          match
            ? `${count(match.matched)} of its ${count(match.total)} names match a gene`
            : "A table with a row for each gene, such as fold changes"
        }
        kind="gene_table"
        value={explorer.view.table}
        onChange={choose}
      />
      <Notices notices={table.data?.notices ?? []} />
      {isGone ? (
        <Notice>
          The file of values has been deleted, or is not yours to read.{" "}
          {values ? "The view has kept the columns that it shows." : "Choose another."}
        </Notice>
      ) : (
        <ErrorNotice error={table.error} />
      )}
    </div>
  );
}
