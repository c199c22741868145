import { useExplorer } from "../state/explorer";

const LEVELS = ["none", "weak", "moderate", "strong"];
const NAMES = {
  none: "No evidence",
  weak: "Weak evidence",
  moderate: "Moderate evidence",
  strong: "Strong evidence",
  unrated: "Not judged",
};

export function Verdict() {
  const { method, verdict } = useExplorer().summary.record;
  const { headline, detail } = verdict;
  // Uploads that are stored with a level were not judged either.
  const level = method === "imported" ? "unrated" : verdict.level;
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
      <p class="muted small">{detail}</p>
    </div>
  );
}
