import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isOutage } from "./errors";

export interface Resource<T> {
  /** The last answer. It stays while the next one loads, so that the page does not flicker. */
  data: T | undefined;
  error: unknown;
  loading: boolean;
  /** The server stopped answering while it was being asked again, so `data` may be out of date. */
  stalled?: boolean;
  reload: () => void;
}

const POLL_MILLISECONDS = { first: 150, longest: 1000 };

/**
 * Loads whenever `key` changes, compared as JSON, and drops answers that a newer request has overtaken.
 * While `pending` holds for an answer, it asks again, even across a restart of the server. `again` then tells `load`
 * that it may have the server hold its answer back; the time that this takes counts towards the pause.
 */
export function useResource<T>(
  load: (signal: AbortSignal, again: boolean) => Promise<T>,
  key: unknown,
  pending?: (data: T) => boolean,
): Resource<T> {
  const [attempt, setAttempt] = useState(0);
  const request = JSON.stringify([key, attempt]);
  const [answer, setAnswer] = useState<{ request?: string; data?: T; error?: unknown; stalled?: boolean }>({});

  // A plain effect would hold the request back until the next frame has been painted.
  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let timer: number | undefined;
    async function ask(pause: number, again: boolean) {
      const due = performance.now() + pause;
      try {
        const data = await load(signal, again);
        if (signal.aborted) return;
        setAnswer({ request, data });
        if (!pending?.(data)) return;
      } catch (error) {
        if (signal.aborted) return;
        if (!(again && isOutage(error))) return setAnswer({ request, error });
        setAnswer((last) => ({ ...last, stalled: true }));
      }
      const next = Math.min(pause * 1.5, POLL_MILLISECONDS.longest);
      timer = window.setTimeout(ask, due - performance.now(), next, true);
    }
    ask(POLL_MILLISECONDS.first, false);
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [request]);

  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  const loading = answer.request !== request;
  return { data: answer.data, error: loading ? undefined : answer.error, loading, stalled: answer.stalled, reload };
}

export interface Action<Args extends unknown[]> {
  run: (...args: Args) => Promise<void>;
  busy: boolean;
  error: unknown;
}

/** Something the user sets off. A second click while it is busy does nothing. */
export function useAction<Args extends unknown[]>(act: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  const running = useRef(false);
  async function run(...args: Args) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await act(...args);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error });
    } finally {
      running.current = false;
    }
  }
  return { run, busy: state.busy, error: state.error };
}

/** The value once it has stopped changing, so that typing does not send a request for each letter. */
export function useSettled<T>(value: T, milliseconds = 200): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(setSettled, milliseconds, value);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
