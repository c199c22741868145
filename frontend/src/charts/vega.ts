/** Vega, which is fetched only when a page first draws a figure. */

import { type Item, type Loader, parse, View } from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile, type TopLevelSpec } from "vega-lite";
import { font } from "~/styles/tokens";

export interface Listeners {
  onPick: (name: string) => void;
  onTip: (text: string | undefined, event: MouseEvent | null) => void;
}

const refuse = () => Promise.reject(new Error("A figure holds its own data, and loads nothing."));
const NO_LOADING: Loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };

/** Draws into an element of its own, which can then take the place of the last figure without a flicker. */
export async function draw(specification: object, { onPick, onTip }: Listeners): Promise<View> {
  // Text is measured before it is drawn.
  await document.fonts.ready;
  const given = specification as TopLevelSpec;
  const { spec } = compile({ ...given, config: { ...given.config, font: font.text } });
  // The page's content security policy forbids `eval`, so expressions are interpreted.
  const view = new View(parse(spec, undefined, { ast: true }), {
    expr: expressionInterpreter,
    loader: NO_LOADING,
    renderer: "svg",
    container: document.createElement("div"),
    tooltip: (_handler, event, _item, text) => onTip(text ?? undefined, event),
  });
  view.addEventListener("click", (_event, item?: Item | null) => {
    if (typeof item?.datum?.pick === "string") onPick(item.datum.pick);
  });
  return view.runAsync();
}
