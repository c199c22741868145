import { ArrowRightLeft } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { useAction } from "~/api/hooks";
import { count, list, number, plural } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { ErrorNotice } from "~/ui/Notice";
import { ListTable } from "~/ui/Table";
import { GeneLinks } from "../links";
import { useExplorer } from "../state/explorer";
import type { Module } from "../types";
import { DrawButton, labelsOf, ScopeNote } from "./common";
import { HeatMap } from "./HeatMap";
import { Finished, useModules } from "./useAnalysis";

const GRAINS = [
  { value: 0.5, label: "Fewer, larger modules" },
  { value: 1, label: "Usual size" },
  { value: 3, label: "More, smaller modules" },
];

export function Modules() {
  const explorer = useExplorer();
  const job = useModules(explorer, true);
  const [chosen, setChosen] = useState(1);
  const module = job.result?.modules[chosen - 1] ?? job.result?.modules[0];
  return (
    <>
      <Card
        title="Modules"
        lead="Groups of genes with more edges among themselves than to the rest."
        actions={
          <Select
            bare
            label="Size of the modules"
            options={GRAINS}
            value={explorer.view.resolution}
            onChange={(resolution) => explorer.change({ resolution })}
          />
        }
      >
        <Finished job={job} label="Finding modules">
          {({ modules, modularity, unassigned, scope }) => (
            <>
              <p>
                {plural(modules.length, "module")}, with a modularity of {number(modularity, 2)} (0 is no grouping, 1 is
                wholly separate groups).
                {unassigned > 0 && ` Groups too small to count hold ${plural(unassigned, "more gene")}.`}
              </p>
              <ListTable<Module>
                label="Modules"
                download
                limit={5}
                rows={modules}
                empty="The filtered network has no group of three or more genes."
                isCurrent={(row) => row === module}
                columns={[
                  {
                    key: "number",
                    header: "Module",
                    cell: (row) => <TextButton onClick={() => setChosen(row.number)}>Module {row.number}</TextButton>,
                  },
                  {
                    key: "genes",
                    header: "Genes",
                    numeric: true,
                    value: (row) => row.genes.length,
                    cell: (row) => count(row.genes.length),
                  },
                  { key: "edges", header: "Edges", numeric: true, cell: (row) => count(row.edges) },
                  {
                    key: "hubs",
                    header: "Best connected",
                    value: (row) => ({
                      "Best connected": labelsOf(row.hubs),
                      Members: row.labels.join(", "),
                      "Member ids": row.genes.join(", "),
                    }),
                    cell: (row) => <GeneLinks genes={row.hubs} />,
                  },
                ]}
              />
              <ScopeNote scope={scope} />
            </>
          )}
        </Finished>
      </Card>
      {module && <ModuleCard module={module} />}
    </>
  );
}

function ModuleCard({ module: { number, genes, hubs } }: { module: Module }) {
  const { summary, ask } = useExplorer();
  const { route } = useLocation();
  const orient = useAction(async (run: string) => {
    const started = await ask.orient(run, genes, `Module ${number} of ${summary.name}, oriented`);
    route(`/runs/${started.id}`);
  });
  const { run } = summary;
  return (
    <Card
      title={`Module ${number}`}
      lead={`${plural(genes.length, "gene")} around ${list(hubs.slice(0, 3).map((hub) => hub.label))}.`}
      actions={
        <>
          <DrawButton genes={genes} label="Draw the module" />
          {run && summary.may_edit && (
            <Button
              small
              icon={ArrowRightLeft}
              title="Start a Bayesian network run on these genes, to find which way their edges point"
              busy={orient.busy}
              onClick={() => orient.run(run)}
            >
              Orient with bayes
            </Button>
          )}
        </>
      }
    >
      <ErrorNotice error={orient.error} />
      {summary.has_expression && <HeatMap genes={genes} label={`Expression of module ${number}`} />}
    </Card>
  );
}
