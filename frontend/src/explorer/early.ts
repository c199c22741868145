/** A page that opens on a network asks for it at once, while the explorer's code and the session are still loading. */

import { questions } from "./questions";
import type { Summary } from "./types";

const asked = new Map<string, Promise<Summary | undefined>>();

export function askEarly(id: string): void {
  // A refusal is not kept, since the user may yet sign in.
  const summary = questions(id)
    .summary()
    .catch(() => undefined);
  asked.set(id, summary);
}

/** The early answer serves once only, since the network may be renamed or deleted. */
export async function loadSummary(id: string, signal: AbortSignal): Promise<Summary> {
  const early = asked.get(id);
  asked.clear();
  return (await early) ?? questions(id).summary(signal);
}
