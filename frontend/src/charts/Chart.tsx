/** A figure that the server defines, in `regloom/figures`. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { View } from "vega";
import { answer, api, type Schema } from "~/api/client";
import { useResource, useSettled } from "~/api/hooks";
import type { operations } from "~/api/schema";
import { fileName } from "~/ui/download";
import { Failure, Loading } from "~/ui/States";
import { saveWritten } from "~/ui/writing";
import { type Format, SaveButtons } from "./SaveButtons";
import { useWidth } from "./useWidth";
import "./charts.css";

export type Drawing = Schema<"Drawing">;
type Asked = operations["get_figure"]["parameters"];
export type Choice = Omit<NonNullable<Asked["query"]>, "width" | "format">;
export type FigureName = Asked["path"]["figure"];
type Plot = operations["draw_figure"]["requestBody"]["content"]["application/json"];

/** A figure of a stored run, or one of numbers that the page holds. */
type Subject = { network: string; figure: FigureName; choice?: Choice } | { plot: Plot };

export interface Behaviour {
  /** For screen readers and the files' names, in place of the figure's title. */
  label?: string;
  /** The name whose row is lit. */
  current?: string;
  onPick?: (name: string) => void;
  onDrawn?: (drawing: Drawing | null) => void;
  /** Said where the run has nothing to draw. */
  empty?: string;
}

const WIDTHS = { least: 200, most: 1200 };

function ask(subject: Subject, width: number, format: Format | "json", signal?: AbortSignal): Promise<unknown> {
  const reading = { parseAs: format === "json" ? "json" : "blob", signal } as const;
  if ("plot" in subject)
    return answer(
      api.POST("/api/v1/figures", { params: { query: { format } }, body: { ...subject.plot, width }, ...reading }),
    );
  const params = {
    path: { network_id: subject.network, figure: subject.figure },
    query: { ...subject.choice, width, format },
  };
  return answer(api.GET("/api/v1/networks/{network_id}/figures/{figure}", { params, ...reading }));
}

/** As wide as its place on the page, with its caption and the buttons that save it. */
export function Chart({ label, current, onPick, onDrawn, empty, ...subject }: Subject & Behaviour) {
  const [holder, measured] = useWidth<HTMLElement>();
  const width = Math.min(WIDTHS.most, Math.max(WIDTHS.least, useSettled(measured) || measured));
  const picture = useRef<HTMLDivElement>(null);
  const [tip, setTip] = useState<{ text: string; x: number; y: number }>();
  const picking = useRef(onPick);
  picking.current = onPick;

  function onTip(text: string | undefined, event: MouseEvent | null) {
    const { left = 0, top = 0 } = holder.current?.getBoundingClientRect() ?? {};
    setTip(text && event ? { text, x: event.clientX - left, y: event.clientY - top } : undefined);
  }
  const resource = useResource<{ drawing: Drawing | null; view?: View } | undefined>(
    async (signal) => {
      if (!measured) return undefined;
      const [answered, { draw }] = await Promise.all([ask(subject, width, "json", signal), import("./vega")]);
      const drawing = answered as Drawing | null;
      if (!drawing || signal.aborted) return { drawing };
      return { drawing, view: await draw(drawing.specification, { onTip, onPick: (name) => picking.current?.(name) }) };
    },
    [subject, measured && width],
  );
  const { drawing, view } = resource.data ?? {};
  useLayoutEffect(() => {
    const drawn = view?.container();
    // Vega gives its element a role and a name of its own.
    if (drawn) drawn.ariaHidden = "true";
    picture.current?.replaceChildren(...(drawn ? [drawn] : []));
    setTip(undefined);
    if (drawing !== undefined) onDrawn?.(drawing);
    return () => void view?.finalize();
  }, [resource.data]);
  useEffect(() => void view?.signal("current", current ?? null).runAsync(), [view, current]);

  const name = label ?? drawing?.title ?? "";
  const save = (format: Format) =>
    saveWritten(fileName(name, format), (signal) => ask(subject, width, format, signal) as Promise<Blob>);
  const shown = Boolean(view) && !resource.error;
  return (
    <figure ref={holder} class="chart" aria-busy={resource.loading} onPointerLeave={() => setTip(undefined)}>
      <div ref={picture} role="img" aria-label={name} hidden={!shown} />
      {resource.error ? <Failure error={resource.error} retry={resource.reload} /> : !resource.data && <Loading />}
      {drawing === null && empty && <p class="muted">{empty}</p>}
      {shown && <SaveButtons label={name} formats={["svg", "pdf", "png", "tsv"]} onSave={save} />}
      {tip && (
        <span class="chart-tip small" style={{ left: `${tip.x}px`, top: `${tip.y}px`, "--along": tip.x / measured }}>
          {tip.text}
        </span>
      )}
      {shown && drawing?.caption && <figcaption class="hint">{drawing.caption}</figcaption>}
    </figure>
  );
}
