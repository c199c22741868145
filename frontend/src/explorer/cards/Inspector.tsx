import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useExplorer } from "../state/explorer";
import { ComplexCard } from "./ComplexCard";
import { EdgeCard } from "./EdgeCard";
import { Findings } from "./Findings";
import { GeneCard } from "./GeneCard";
import "./cards.css";

/** The card of whatever is selected, and otherwise what the run found. */
export function Inspector() {
  const { selection, selected, summary } = useExplorer();
  const element = useRef<HTMLElement>(null);
  const hadFocus = element.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    element.current?.scrollTo(0, 0);
    // The button that opened this card went with the last one.
    if (hadFocus) element.current?.focus();
  }, [selected.value]);
  const complex = selection?.kind === "complex" && summary.record.complexes.find(({ name }) => name === selection.name);
  let card = <Findings />;
  if (complex) card = <ComplexCard complex={complex} />;
  if (selection?.kind === "gene") card = <GeneCard id={selection.name} />;
  if (selection?.kind === "edge") card = <EdgeCard rank={Number(selection.name)} />;
  return (
    <section class="inspector" aria-label="Details" tabIndex={0} ref={element}>
      <Fragment key={selected.value}>{card}</Fragment>
    </section>
  );
}
