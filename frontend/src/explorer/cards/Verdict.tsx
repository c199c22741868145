import { useExplorer } from "../state/explorer";

const LEVELS = ["none", "weak", "moderate", "strong"] as const;
const NAMES = { none: "No evidence", weak: "Weak evidence", moderate: "Moderate evidence", strong: "Strong evidence" };

export function Verdict() {
  const { method, verdict } = useExplorer().summary.record;
  const { level, headline, detail } = verdict;
  const judged = method !== "imported";
  return (
    <div class={`verdict stack tight ${level}`}>
      <p class="eyebrow row">
        <span class="verdict-bars" aria-hidden>
          {LEVELS.slice(1).map((step, index) => (
            <span key={step} class={judged && index < LEVELS.indexOf(level) ? "lit" : undefined} />
          ))}
        </span>
        {judged ? NAMES[level] : "Not judged"}
      </p>
      <h2>{headline}</h2>
      <p class="muted small">{detail}</p>
    </div>
  );
}
