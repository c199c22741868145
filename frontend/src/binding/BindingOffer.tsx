import type { Slot } from "~/files/slot";
import { list } from "~/text/format";
import { Notice } from "~/ui/Notice";
import { GENOMIC_KINDS } from "./request";

export const bindingAddress = (ids: string[]) => `/binding${ids.length > 0 ? `?files=${ids.join(",")}` : ""}`;

/** Motifs, genomes and peaks are no input of a run, so this leads to where evidence is made of them. */
export function BindingOffer({ slots, hasTargets }: { slots: readonly Slot[]; hasTargets: boolean }) {
  const files = slots.flatMap(({ ready }) => (ready?.kind && GENOMIC_KINDS.includes(ready.kind) ? [ready] : []));
  const link = <a href={bindingAddress(files.map(({ id }) => id))}>Find targets from motifs or peaks</a>;
  if (files.length === 0) return hasTargets ? null : <p class="hint">No known targets for your organism? {link}.</p>;
  return (
    <Notice>
      A run cannot use {list(files.map(({ name }) => name))} directly. {link} first, and use the table that this makes.
    </Notice>
  );
}
