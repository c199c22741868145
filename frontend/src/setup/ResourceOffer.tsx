import type { Schema } from "~/api/client";
import { useAction, useResource } from "~/api/hooks";
import { KINDS } from "~/files/kinds";
import { listResources } from "~/files/Resources";
import { percent, words } from "~/text/format";
import { Button, TextButton } from "~/ui/Button";
import { Badge } from "~/ui/Card";
import { Select } from "~/ui/Field";
import { ErrorNotice, Notice } from "~/ui/Notice";
import type { Draft } from "./draft";

type Item = Schema<"ResourceView">;

/** Offers the public files of the organism that the gene names point to. Nothing is fetched before the click. */
export function ResourceOffer({ draft, isWanted }: { draft: Draft; isWanted: boolean }) {
  const { organism } = draft;
  const isUsed = Boolean(draft.choices.value.resources);
  const fetching = useAction((name: string) => draft.useResources(name));
  const { data: catalogue } = useResource(listResources, [isUsed, fetching.busy], ({ items }) =>
    items.some((item) => item.progress !== null),
  );
  if (!catalogue) return null;
  if (!organism)
    return isWanted ? <OrganismChoice draft={draft} onChoose={fetching.run} error={fetching.error} /> : null;

  const bundle = catalogue.items.filter(({ name }) => catalogue.bundles[organism]?.includes(name));
  const isOpen = (item: Item) => draft.roles.some((role) => role.name === item.kind && !draft.filling(role).length);
  const wanted = bundle.filter((item) => item.in_runs && !item.substitute_for && isOpen(item));
  if (wanted.length === 0 && !isUsed) return null;
  const failed = isUsed && wanted.some((item) => item.error);
  return (
    <Notice level={isUsed && !failed ? "good" : "info"}>
      <div class="stack tight">
        <div class="row spread">
          <strong class="grow">
            {isUsed ? `The run uses the ${organism} resources.` : `These look like ${organism} genes.`}
          </strong>
          {failed && <TextButton onClick={() => fetching.run(organism)}>Try the downloads again</TextButton>}
          {isUsed ? (
            <TextButton onClick={() => draft.choose({ resources: undefined })}>Do not use them</TextButton>
          ) : (
            <Button kind={draft.lacksPrior ? "primary" : undefined} onClick={() => fetching.run(organism)}>
              Use the {organism} resources
            </Button>
          )}
        </div>
        <ul class="plain-list small licences" aria-label="Resources and their licences">
          {wanted.map((item, index) => (
            <li key={item.name}>
              <span class="muted">{item.kind !== wanted[index - 1]?.kind && KINDS[item.kind]}</span>
              <span class="wraps">
                {item.title}. <span class="muted">{item.licence}</span>{" "}
                {item.noncommercial && <Badge level="warning">Not for commercial use</Badge>}
                {isUsed && item.progress !== null && <Badge>Downloading, {percent(item.progress)}</Badge>}
                {isUsed && item.error && <Badge level="error">Not downloaded</Badge>}
              </span>
            </li>
          ))}
        </ul>
        <details class="small">
          <summary>
            {wanted.every((item) => item.downloaded)
              ? "They are in the library."
              : "They are downloaded once from their publishers."}{" "}
            Nothing of yours is sent.
          </summary>
          <ul>
            {bundle.map((item) => (
              <li key={item.name}>
                <strong>{item.title}.</strong> {!wanted.includes(item) && `For the library only. ${item.licence}. `}
                {item.citation}
              </li>
            ))}
          </ul>
        </details>
        <ErrorNotice error={fetching.error} />
      </div>
    </Notice>
  );
}

/** A short list of genes, or unusual names, may not tell the organism. */
function OrganismChoice({
  draft,
  onChoose,
  error,
}: {
  draft: Draft;
  onChoose: (name: string) => void;
  error: unknown;
}) {
  const organisms = draft.survey?.organisms.map((value) => ({ value, label: words(value) })) ?? [];
  return (
    <>
      <div class="fields">
        <Select
          label="Use the resources of"
          hint="The gene names do not tell the organism. Choosing one downloads its public files; nothing of yours is sent."
          value=""
          options={[{ value: "", label: "Choose the organism…" }, ...organisms]}
          onChange={onChoose}
        />
      </div>
      <ErrorNotice error={error} />
    </>
  );
}
