import { useState } from "preact/hooks";
import { useResource } from "~/api/hooks";

/** A list that the server pages. It goes back to the first page when the query changes. */
export function usePages<Query extends object, Answer extends { total: number }>(
  load: (query: Query & { offset: number; limit: number }, signal: AbortSignal) => Promise<Answer>,
  query: Query,
  limit: number,
) {
  const key = JSON.stringify(query);
  const [page, setPage] = useState({ key, offset: 0 });
  const offset = page.key === key ? page.offset : 0;
  const resource = useResource((signal) => load({ ...query, offset, limit }, signal), [key, offset]);
  const paging = {
    offset,
    limit,
    total: resource.data?.total ?? 0,
    onChange: (offset: number) => setPage({ key, offset }),
  };
  return { resource, paging };
}
