import { Download } from "lucide-preact";
import { fileAt } from "~/api/client";
import { useExplorer } from "~/explorer/state/explorer";
import { useRunFiles } from "~/runs/files";
import { count, words } from "~/text/format";
import { Button, LinkButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { fileName } from "~/ui/download";
import { Table } from "~/ui/Table";
import { toast } from "~/ui/toast";
import { isBeingWritten, saveWritten } from "~/ui/writing";
import { useResults } from "./results";

/** Larger tables take minutes to write as a workbook, or do not fit in one. */
const MOST_WORKBOOK_CELLS = 2_000_000;
/** The suffixes of the files that the server sends only once they are whole. */
const WRITTEN = { Excel: "xlsx", HTML: "html" };

export function DownloadsPart() {
  const results = useResults();
  const { reachesProject, summary } = useExplorer();
  const inputs = useRunFiles(reachesProject ? summary.run : null);
  const matrix = inputs.data?.find(({ role }) => role === "expression");
  const look = (text: string, what: string) => ({ small: true, icon: Download, title: `${what} as ${text}` });
  const link = (text: string, what: string, address: string, onClick?: () => void) => (
    <LinkButton {...look(text, what)} download href={address} onClick={onClick}>
      {text}
    </LinkButton>
  );
  function written(text: keyof typeof WRITTEN, what: string, address: string) {
    const name = fileName(`${summary.name} ${what.toLowerCase()}`, WRITTEN[text]);
    const save = () => saveWritten(name, (signal) => fileAt(address, signal));
    return (
      <Button {...look(text, what)} busy={isBeingWritten(name)} onClick={save}>
        {text}
      </Button>
    );
  }
  // It can take gigabytes, which a page should not hold, so the browser fetches it.
  const announce = () => toast("Writing the h5ad file. Its download begins once it is whole.");
  const files = [
    results.has("per_sample") &&
      (matrix || (reachesProject && inputs.loading)) && {
        name: "AnnData",
        description:
          'Your input, with the activities in obsm["regloom_activity"], and the tables and record under uns.',
        links: matrix?.usable
          ? link("h5ad", "The input with its activities", results.address("/anndata"), announce)
          : matrix && <span class="muted wraps">Needs {matrix.filename}, which is not shared with you</span>,
      },
    {
      name: "All tables",
      description: "One workbook with a sheet for each table, and what its columns mean.",
      links: written("Excel", "All tables", results.address("/workbook")),
    },
    {
      name: "Gene sets",
      description: "Each regulator with its measured targets.",
      links: link("GMT", "The regulons", results.address("/export", { format: "gmt" })),
    },
    {
      name: "Report",
      description:
        "One file for the investigator: the answer, samples, design, genes, pathways, regulators and methods.",
      links: written("HTML", "Report", results.address("/report")),
    },
  ].filter((file) => !!file);
  const tables = results.tables.map(({ name, description, rows, columns }) => {
    const as = (format: string) => results.address(`/tables/${name}/export`, { format });
    return {
      name: words(name),
      description: `${description} (${count(rows)} × ${count(columns.length)})`,
      links: [
        rows * columns.length <= MOST_WORKBOOK_CELLS && written("Excel", words(name), as("xlsx")),
        link("TSV", words(name), as("tsv")),
      ],
    };
  });
  return (
    <Card
      title="Downloads"
      lead="Each figure also saves as SVG, PDF or PNG, and its numbers as a table, from the links under it."
    >
      <Table<(typeof files)[number] | (typeof tables)[number]>
        label="Downloads"
        rows={[...files, ...tables]}
        columns={[
          { key: "name", header: "Name", cell: ({ name }) => <strong class="nowrap">{name}</strong> },
          { key: "description", header: "What it holds", cell: ({ description }) => description },
          {
            key: "links",
            header: "File",
            numeric: true,
            cell: ({ links }) => <div class="activity-links">{links}</div>,
          },
        ]}
      />
    </Card>
  );
}
