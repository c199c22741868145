/** The file's embedding twice: coloured by a column, and by a regulator's activity. */

import { useSignal } from "@preact/signals";
import { Scan } from "lucide-preact";
import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";
import { category } from "~/charts/colours";
import { RunChart } from "~/explorer/RunChart";
import { colour } from "~/styles/tokens";
import { number, plural, words } from "~/text/format";
import { Button } from "~/ui/Button";
import { Card } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { Loaded } from "~/ui/States";
import { ContrastChoice, RegulatorChoice, useChoices } from "./choices";
import { Embedding, type Layer } from "./Embedding";
import { Head } from "./Head";
import { levelOrder } from "./levels";
import { OpenRegulon } from "./RegulatorCard";
import { type Cloud, centres, cloudOf, pixel, shaded, WHOLE } from "./raster";
import { type Results, useResults } from "./results";

const MOST_SUGGESTED = 10;
const MOST_NAMED = 30;

const coordinates = (results: Results) =>
  Promise.all([results.values("samples", "embedding_1"), results.values("samples", "embedding_2")]);

async function layerOf(results: Results, cloud: Cloud, table: "samples" | "per_sample", name: string): Promise<Layer> {
  const [values, [xs, ys]] = await Promise.all([
    results.values(table, table === "samples" ? name : results.columnOf(name)),
    coordinates(results),
  ]);
  const levels = table === "samples" ? (await results.grouping(name))?.levels : undefined;
  const shown = (cell: number) => levels?.[values[cell] as number] ?? (values[cell] as number);
  const common = {
    label: `Cells coloured by ${table === "samples" ? name : `the activity of ${name}`}`,
    async table() {
      const cells = await results.rows("samples", {}, ["sample"]);
      return [["cell", "x", "y", name], ...cells.map(({ sample }, cell) => [sample, xs[cell], ys[cell], shown(cell)])];
    },
  };
  if (!levels) {
    const { pixels, ramp } = shaded(values, table === "per_sample");
    const legend = { ramp: { ...ramp, label: table === "samples" ? name : "Activity" } };
    return { ...common, pixels, legend, describe: (cell) => number(values[cell]) };
  }
  const order = levelOrder(levels, name === results.groupColumn ? results.levels("group_activity", "level") : []);
  const fills = levels.map((level, code) => (level ? category(order.indexOf(code)) : colour.missing));
  const palette = fills.map(pixel);
  const few = levels.length <= MOST_NAMED;
  return {
    ...common,
    pixels: Uint32Array.from(values, (code) => palette[code] ?? pixel(colour.missing)),
    legend: {
      swatches: few ? order.map((code) => ({ label: levels[code] || "No value", colour: fills[code] as string })) : [],
    },
    names: few
      ? centres(cloud, values, levels.length).flatMap((at, code) => (at ? { ...at, name: levels[code] as string } : []))
      : [],
    describe: (cell) => String(shown(cell)) || "No value",
  };
}

export function CellsPart() {
  const results = useResults();
  const resource = useResource(async () => cloudOf(...(await coordinates(results))), null);
  return <Loaded resource={resource}>{(cloud) => <Pictures cloud={cloud} />}</Loaded>;
}

function Pictures({ cloud }: { cloud: Cloud }) {
  const [results, choices, camera] = [useResults(), useChoices(), useSignal(WHOLE)];
  const columns = results.sampleColumns.map(({ name }) => name);
  const [column, setColumn] = useState(columns.includes(results.groupColumn) ? results.groupColumn : columns[0]);
  const { regulator, contrast } = choices;
  const byColumn = useResource(async () => column && layerOf(results, cloud, "samples", column), column);
  const byActivity = useResource(async () => regulator && layerOf(results, cloud, "per_sample", regulator), regulator);
  const picture = (layer?: Layer | "") => layer && <Embedding cloud={cloud} layer={layer} camera={camera} />;
  const embedding = results.record.fitted.embedding ?? "";
  const source =
    embedding === "PCA" ? "their first two principal components" : `the file's own ${embedding.replace(/^X_/, "")}`;
  return (
    <>
      {results.opensOnCells && <Head />}
      <Card
        title={plural(cloud.cells.length, "cell")}
        lead={`Placed by ${source}. Scroll to zoom and drag to move.`}
        actions={
          <Button small icon={Scan} onClick={() => (camera.value = WHOLE)}>
            Show all
          </Button>
        }
      >
        <div class="activity-pair">
          {column && (
            <div class="stack">
              <div class="inline-field">
                <Select
                  label="Colour by"
                  value={column}
                  onChange={setColumn}
                  options={columns.map((value) => ({ value, label: words(value) }))}
                />
              </div>
              <Loaded resource={byColumn}>{picture}</Loaded>
            </div>
          )}
          <div class="stack">
            <div class="row spread">
              <h3>Activity of {regulator}</h3>
              <RegulatorChoice choices={choices} />
            </div>
            <Loaded resource={byActivity}>{picture}</Loaded>
          </div>
        </div>
        {contrast && (
          <div class="row activity-choices">
            <ContrastChoice choices={choices} />
            <div class="row" role="toolbar" aria-label={`Best regulators of ${contrast.contrast}`}>
              {choices.scores.data?.slice(0, MOST_SUGGESTED).map(({ regulator: name }) => (
                <Button
                  key={name}
                  small
                  pressed={name === regulator}
                  onClick={() => choices.choose({ regulator: name })}
                >
                  {name}
                </Button>
              ))}
            </div>
          </div>
        )}
      </Card>
      {regulator && (
        <Card title={`${regulator} by group`} actions={<OpenRegulon regulator={regulator} choices={choices} />}>
          <RunChart figure="by_group" choice={{ regulator, column }} />
        </Card>
      )}
    </>
  );
}
