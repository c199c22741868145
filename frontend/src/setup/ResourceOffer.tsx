import { answer, api } from "~/api/client";
import { useAction, useResource } from "~/api/hooks";
import { Slot } from "~/files/slot";
import { Button } from "~/ui/Button";
import { ErrorNotice, Notice } from "~/ui/Notice";
import type { Draft } from "./draft";

const FILLED = ["regulators", "prior", "id_map"] as const;

/** Offers the public files of the organism that the gene names point to. Nothing is fetched before the click. */
export function ResourceOffer({ draft, isUrgent }: { draft: Draft; isUrgent: boolean }) {
  const organism = draft.matrix?.ready?.organism;
  const { data: catalogue } = useResource((signal) => answer(api.GET("/api/v1/resources", { signal })), null);
  const own = catalogue?.items.filter((item) => item.organism === organism && item.default) ?? [];
  const wanted = own.filter(({ kind }) =>
    FILLED.some((each) => each === kind && (draft.used(each)?.error ?? !draft.used(each))),
  );
  const fetching = useAction(async () => {
    const params = { path: { name: organism as string } };
    const datasets = await answer(api.POST("/api/v1/resources/{name}", { params }));
    for (const dataset of datasets.filter(({ id }) => wanted.some(({ name }) => name === id))) {
      const failed = draft.holding(dataset);
      if (failed) draft.remove(failed);
      draft.add(Slot.of(dataset));
    }
  });
  if (!catalogue || !organism || wanted.length === 0) return null;
  const isHere = own.every((item) => item.downloaded);
  return (
    <Notice>
      <div class="stack tight">
        <div class="row spread">
          <strong class="grow">
            These look like {organism} genes. Use the {organism} {catalogue.offers[organism]}?
          </strong>
          <Button kind={isUrgent ? "primary" : undefined} busy={fetching.busy} onClick={fetching.run}>
            Use the {organism} resources
          </Button>
        </div>
        <details class="small">
          <summary>
            {isHere ? "They are in the library." : "They are downloaded once from their publishers."} Nothing of yours
            is sent.
          </summary>
          <ul>
            {own.map(({ name, title, licence, citation }) => (
              <li key={name}>
                <strong>{title}.</strong> {licence}. {citation}
              </li>
            ))}
          </ul>
        </details>
        <ErrorNotice error={fetching.error} />
      </div>
    </Notice>
  );
}
