import { colour } from "~/styles/tokens";
import "./charts.css";

/** A small bar that stands beside its number. */
export function Meter({ share, fill = colour.accent }: { share: number; fill?: string }) {
  return (
    <span class="meter" aria-hidden>
      <span style={{ width: `${Math.min(1, Math.max(0, share)) * 100}%`, background: fill }} />
    </span>
  );
}
