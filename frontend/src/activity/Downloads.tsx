import { Download } from "lucide-preact";
import { useExplorer } from "~/explorer/state/explorer";
import { useRunFiles } from "~/runs/files";
import { count, words } from "~/text/format";
import { LinkButton } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Table } from "~/ui/Table";
import { useResults } from "./results";

/** Larger tables take minutes to write as a workbook, or do not fit in one. */
const MOST_WORKBOOK_CELLS = 2_000_000;

export function DownloadsPart() {
  const results = useResults();
  const { reachesProject, summary } = useExplorer();
  const matrix = useRunFiles(reachesProject ? summary.run : null).data?.find(({ role }) => role === "expression");
  const link = (text: string, what: string, ending: string, query = {}) => (
    <LinkButton small download icon={Download} href={results.address(ending, query)} title={`${what} as ${text}`}>
      {text}
    </LinkButton>
  );
  const files = [
    results.has("per_sample") &&
      matrix && {
        name: "AnnData",
        description:
          'Your input, with the activities in obsm["regloom_activity"], and the tables and record under uns.',
        links: matrix.usable ? (
          link("h5ad", "The input with its activities", "/anndata")
        ) : (
          <span class="muted wraps">Needs {matrix.filename}, which is not shared with you</span>
        ),
      },
    {
      name: "All tables",
      description: "One workbook with a sheet for each table, and what its columns mean.",
      links: link("Excel", "All tables", "/workbook"),
    },
    {
      name: "Gene sets",
      description: "Each regulator with its measured targets.",
      links: link("GMT", "The regulons", "/export", { format: "gmt" }),
    },
    {
      name: "Report",
      description:
        "One file for the investigator: the answer, samples, design, genes, pathways, regulators and methods.",
      links: link("HTML", "The report", "/report"),
    },
  ].filter((file) => !!file);
  const tables = results.tables.map(({ name, description, rows, columns }) => {
    const as = (text: string, format: string) => link(text, words(name), `/tables/${name}/export`, { format });
    return {
      name: words(name),
      description: `${description} (${count(rows)} × ${count(columns.length)})`,
      links: [rows * columns.length <= MOST_WORKBOOK_CELLS && as("Excel", "xlsx"), as("TSV", "tsv")],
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
