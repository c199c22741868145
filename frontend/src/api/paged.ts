import { useState } from "preact/hooks";
import { useResource } from "./hooks";

interface Page<Item> {
  items: Item[];
  total: number;
}

/** One page of a list on the server, starting from the first whenever `key` changes. */
export function usePaged<Item, More = unknown>(
  load: (window: { offset: number; limit: number }, signal: AbortSignal) => Promise<Page<Item> & More>,
  key: unknown,
  { limit = 20, changing }: { limit?: number; changing?: (item: Item) => boolean } = {},
) {
  const list = JSON.stringify(key);
  const [place, setPlace] = useState({ list, offset: 0 });
  const offset = place.list === list ? place.offset : 0;
  const onChange = (offset: number) => setPlace({ list, offset });
  const resource = useResource(
    async (signal) => {
      const page = await load({ offset, limit }, signal);
      // The page's last item was deleted.
      if (offset > 0 && page.items.length === 0) onChange(offset - limit);
      return page;
    },
    [list, offset],
    (page) => page.items.some((item) => changing?.(item)),
  );
  return { ...resource, paging: { offset, limit, total: resource.data?.total ?? 0, onChange } };
}
