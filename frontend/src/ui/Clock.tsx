import { useEffect, useState } from "preact/hooks";
import { elapsed } from "~/text/format";
import "./surfaces.css";

/** A shorter wait needs no clock. */
const SHOWN_FROM_SECONDS = 2;

/** The time for which it has been on the page. Screen readers skip it, or they would speak every second. */
export function Clock() {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const start = performance.now();
    const timer = setInterval(() => setSeconds(Math.round((performance.now() - start) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  if (seconds < SHOWN_FROM_SECONDS) return null;
  return (
    <span class="clock" aria-hidden>
      {elapsed(seconds)}
    </span>
  );
}
