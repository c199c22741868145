import { useEffect, useState } from "preact/hooks";
import { answer, api } from "~/api/client";
import { Notice } from "~/ui/Notice";

const PAUSE_MILLISECONDS = { well: 15_000, troubled: 3000 };

/** Above every page: why uploads and runs cannot go on. A problem must be seen twice, as a starting server has some. */
export function Problems() {
  const [lasting, setLasting] = useState<string[]>([]);
  useEffect(() => {
    let timer: number | undefined;
    let isShown = true;
    async function ask(before: string[]) {
      const now = document.hidden ? before : await answer(api.GET("/api/v1/problems")).catch(() => before);
      if (!isShown) return;
      setLasting(now.filter((problem) => before.includes(problem)));
      timer = window.setTimeout(ask, now.length ? PAUSE_MILLISECONDS.troubled : PAUSE_MILLISECONDS.well, now);
    }
    ask([]);
    return () => {
      isShown = false;
      clearTimeout(timer);
    };
  }, []);
  if (lasting.length === 0) return null;
  return (
    <section aria-label="Problems with the server">
      <Notice level="warning">{lasting.join(" ")}</Notice>
    </section>
  );
}
