import { Search } from "lucide-preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { messageOf } from "~/api/errors";
import { useResource } from "~/api/hooks";
import { useExplorer } from "../state/explorer";
import type { GeneName } from "../types";
import { useShortcut } from "../useShortcut";
import "./search.css";

interface Props {
  label: string;
  onPick: (gene: GeneName) => void;
  /** Shown in the box while nothing is typed. */
  chosen?: GeneName;
  /** Whether "/" jumps here. */
  shortcut?: boolean;
}

export function GeneSearch({ label, onPick, chosen, shortcut }: Props) {
  const explorer = useExplorer();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState<string>();
  const [active, setActive] = useState(0);
  /** Enter may come before the answer does. It then applies to that answer, and not to an older one. */
  const [entered, setEntered] = useState(false);
  const query = text?.trim() ?? "";
  const { data, error, loading } = useResource(
    async (signal) => (query ? explorer.ask.search(query, signal) : null),
    query,
  );
  const hits = (query && data?.hits) || [];

  useShortcut(
    (event) => shortcut && event.key === "/",
    () => input.current?.focus(),
  );

  function pick(gene: GeneName) {
    setText(undefined);
    onPick(gene);
  }

  useEffect(() => {
    if (!entered || loading) return;
    setEntered(false);
    if (hits[active]) pick(hits[active]);
  }, [entered, loading]);

  function onKeyDown(event: KeyboardEvent) {
    if (!query) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActive((active + step + hits.length) % hits.length || 0);
    else if (event.key === "Enter") setEntered(true);
    else if (event.key === "Escape") setText(undefined);
    else return;
    event.preventDefault();
  }

  return (
    <div class="search">
      <Search aria-hidden />
      <input
        ref={input}
        class="input"
        role="combobox"
        aria-label={label}
        aria-autocomplete="list"
        aria-controls={id}
        aria-expanded={hits.length > 0}
        aria-activedescendant={hits[active] && `${id}-${active}`}
        placeholder={label}
        autocomplete="off"
        spellcheck={false}
        maxLength={200}
        value={text ?? chosen?.label ?? ""}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => entered || setText(undefined)}
      />
      {shortcut && !text && <kbd aria-hidden>/</kbd>}
      <div class="search-results" hidden={!query || !(data || error)}>
        <div id={id} role="listbox" aria-label="Matching genes" hidden={hits.length === 0}>
          {hits.map((hit, index) => (
            <div
              key={hit.id}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseDown={(event) => {
                event.preventDefault();
                pick(hit);
              }}
            >
              <strong>{hit.label}</strong>
              <span class="hint grow">{[hit.matched, hit.id].find((name) => name !== hit.label)}</span>
              {hit.is_regulator && explorer.hasRegulatorList && <span class="hint">regulator</span>}
            </div>
          ))}
        </div>
        <div role="status">
          {data?.removed.slice(0, 3).map((gene) => (
            <p key={gene.id} class="hint">
              <strong>{gene.label}</strong> is not in the network. {gene.reason}
            </p>
          ))}
          {data?.total === 0 && data.removed.length === 0 && <p class="hint">No gene has that name.</p>}
          {error ? <p class="hint">{messageOf(error)}</p> : null}
        </div>
      </div>
    </div>
  );
}

/** The search box as a field of a form, where its label must stay in sight once a gene is chosen. */
export function GeneField(props: Props) {
  return (
    <div class="stack tight">
      <span class="search-label" aria-hidden>
        {props.label}
      </span>
      <GeneSearch {...props} />
    </div>
  );
}
