import { useState } from "preact/hooks";
import { TextButton } from "~/ui/Button";
import { useExplorer } from "../state/explorer";

const LEVELS = ["none", "weak", "moderate", "strong"];
const NAMES = {
  none: "No evidence",
  weak: "Weak evidence",
  moderate: "Moderate evidence",
  strong: "Strong evidence",
  unrated: "Not judged",
};

const BRIEF_SENTENCES = 3;

/** A `brief` one keeps most of a long explanation behind a button, so that what follows it stays in sight. */
export function Verdict({ brief = false }: { brief?: boolean }) {
  const [whole, setWhole] = useState(!brief);
  const { method, verdict } = useExplorer().summary.record;
  const { headline, detail } = verdict;
  // Uploads that are stored with a level were not judged either.
  const level = method === "imported" ? "unrated" : verdict.level;
  const sentences = detail.split(/(?<=\.) (?=[A-Z\d])/);
  const isCut = !whole && sentences.length > BRIEF_SENTENCES + 2;
  return (
    <div class={`verdict stack tight ${level}`}>
      <p class="eyebrow row">
        <span class="verdict-bars" aria-hidden>
          {LEVELS.slice(1).map((step, index) => (
            <span key={step} class={index < LEVELS.indexOf(level) ? "lit" : undefined} />
          ))}
        </span>
        {NAMES[level]}
      </p>
      <h2>{headline}</h2>
      <p class="muted small">
        {isCut ? `${sentences.slice(0, BRIEF_SENTENCES).join(" ")} ` : detail}
        {isCut && <TextButton onClick={() => setWhole(true)}>Read on</TextButton>}
      </p>
    </div>
  );
}
