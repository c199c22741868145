import { useLayoutEffect, useState } from "preact/hooks";
import { type Resource, useResource } from "~/api/hooks";
import { same } from "./state/view";

/**
 * Loads the answer to a query that a slider can change many times a second. The server would work through every
 * abandoned request, so only one is sent at a time, and the queries that come and go meanwhile are skipped.
 */
export function useLatest<Query, Answer>(
  load: (query: Query, signal: AbortSignal) => Promise<Answer>,
  query: Query,
): Resource<Answer> {
  const [asked, setAsked] = useState(query);
  const resource = useResource((signal) => load(asked, signal), asked);
  const behind = !same(asked, query);
  useLayoutEffect(() => {
    if (behind && !resource.loading) setAsked(query);
  });
  return behind ? { ...resource, loading: true, error: undefined } : resource;
}
