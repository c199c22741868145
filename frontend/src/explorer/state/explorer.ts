import { batch, computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { categories } from "~/styles/tokens";
import { elementId, type Selection, selectionOf } from "../drawing/scene";
import { type Arrangement, UNARRANGED } from "../layout/arrangement";
import type { Questions } from "../questions";
import type { Filter, GeneTable, Summary } from "../types";
import { History } from "./history";
import { differsFrom, type Restored } from "./saved";
import { FOLD_CHANGES, isOverview, normalised, openingView, readView, same, type View, writeView } from "./view";

export const NETWORK = "network";

const union = (...lists: (readonly string[])[]) => [...new Set(lists.flat())];

function without(list: readonly string[], removed: readonly string[]): string[] {
  const gone = new Set(removed);
  return list.filter((gene) => !gone.has(gene));
}

/** The state of one open network, and every change that the page can make to it. */
export class Explorer {
  readonly opening: View;
  /** The section that the page opens on. */
  readonly home: string;
  readonly history: History<{ view: View; arrangement: Arrangement }>;
  /** A section, and after a slash, one of its parts. */
  readonly place = signal(NETWORK);
  /** The id of the element whose card is open. */
  readonly selected = signal<string | undefined>(undefined);
  /** The view that was last saved or opened. */
  readonly saved = signal<Restored | undefined>(undefined);
  /** The uploaded values that a saved view brought with it. */
  readonly savedTable = signal<GeneTable | undefined>(undefined);
  /** The sample column that colours or groups the plots. */
  readonly sampleColumn = signal("");
  /** The table that is open under the canvas, and whether it keeps to the chosen gene. */
  readonly drawer = signal<{ table?: "edges" | "genes"; linked: boolean }>({ linked: false });
  private readonly drawnGenes = signal<readonly string[]>([]);
  private readonly currentView = computed(() => this.history.present.view);

  constructor(
    readonly summary: Summary,
    readonly ask: Questions,
    /** False under a read-only link, which opens this network and nothing else. */
    readonly reachesProject: boolean,
  ) {
    this.opening = openingView(summary.filter, summary.has_fold_changes ? FOLD_CHANGES : "role");
    this.home = summary.record.method === "activity" ? "activity" : NETWORK;
    this.place.value = this.home;
    const conditions = summary.sample_columns.condition?.length ?? 0;
    this.sampleColumn.value = conditions > 1 && conditions <= categories.length ? "condition" : "";
    this.history = new History({ view: this.opening, arrangement: UNARRANGED });
  }

  get hasRegulatorList(): boolean {
    return this.summary.record.regulators < this.summary.record.genes;
  }

  get hasCutOff(): boolean {
    return this.summary.has_cut_off;
  }

  get view(): View {
    return this.currentView.value;
  }

  /** The genes on the canvas. */
  get drawn(): readonly string[] {
    return this.drawnGenes.value;
  }

  set drawn(genes: readonly string[]) {
    this.drawnGenes.value = genes;
  }

  get arrangement(): Arrangement {
    return this.history.present.arrangement;
  }

  /** Whether a saved view has been changed, or genes have been placed by hand in a view that is not saved. */
  get isUnsaved(): boolean {
    const saved = this.saved.value;
    return saved ? differsFrom(saved, this.view, this.arrangement) : this.arrangement.pinned;
  }

  get selection(): Selection | undefined {
    return selectionOf(this.selected.value ?? "");
  }

  /** What follows the # in the address. */
  get address(): string {
    return this.addressOf(this.view);
  }

  /** The address of a view, at the section and card that are open. */
  addressOf(view: View): string {
    const parameters = writeView(view, this.opening);
    if (this.selected.value) parameters.set("card", this.selected.value);
    if (this.place.value !== this.home) parameters.set("at", this.place.value);
    return parameters.toString();
  }

  /** Follows an address. The first one is where undo ends. */
  visit(address: string, first = false, saved?: Restored): void {
    const parameters = new URLSearchParams(address);
    const view = readView(parameters, this.opening);
    // Going back to another section must not cost the user the places that they gave their genes.
    const stays = !first && view.layout === this.view.layout && view.saved === this.view.saved;
    const next = { view, arrangement: stays ? this.arrangement : (saved?.arrangement ?? UNARRANGED) };
    batch(() => {
      if (saved) this.remember(saved);
      if (first) this.history.amend(next);
      else if (!same(next.view, this.view)) this.history.step(next);
      this.selected.value = parameters.get("card") ?? undefined;
      this.place.value = parameters.get("at") ?? this.home;
    });
  }

  restore(saved: Restored): void {
    batch(() => {
      this.history.step({ view: saved.view, arrangement: saved.arrangement });
      this.remember(saved);
      this.select(undefined);
    });
  }

  remember(saved: Restored): void {
    this.saved.value = saved;
    this.savedTable.value = saved.table;
  }

  /** The saved view has been deleted. What it drew stays on the screen, with its values. */
  forgetSaved(): void {
    batch(() => {
      this.saved.value = undefined;
      this.history.amend({ view: { ...this.view, saved: "" }, arrangement: this.arrangement });
    });
  }

  open(place: string): void {
    this.place.value = place;
  }

  listEdges(): void {
    this.drawer.value = { table: "edges", linked: true };
  }

  select(id: string | undefined): void {
    batch(() => {
      this.selected.value = id;
      this.place.value = NETWORK;
    });
  }

  /** Changes the view and keeps the genes where they are. */
  change(changes: Partial<View>, gesture?: string): void {
    this.history.step({ ...this.history.present, view: { ...this.view, ...changes } }, gesture);
  }

  /** Changes the view and draws it anew. */
  redraw(changes: Partial<View>): void {
    this.history.step({ view: { ...this.view, ...changes, saved: "" }, arrangement: { ...UNARRANGED } });
  }

  arrange(arrangement: Arrangement, byUser: boolean): void {
    if (byUser) this.history.step({ view: this.view, arrangement });
    else this.history.amend({ view: this.view, arrangement });
  }

  filter(changes: Filter, gesture?: string): void {
    this.change({ filter: normalised({ ...this.view.filter, ...changes }) }, gesture);
  }

  /** Draws these genes and no others. With none, that is the overview. */
  show(genes: readonly string[], changes: Partial<View> = {}): void {
    batch(() => {
      this.redraw({ genes: union(genes), focus: [], hidden: [], ...changes });
      this.select(undefined);
    });
  }

  focus(gene: string): void {
    batch(() => {
      this.show([], { focus: [gene], neighbours: this.opening.neighbours });
      this.select(elementId("gene", gene));
    });
  }

  add(genes: readonly string[]): void {
    const { view } = this;
    this.change({
      genes: union(isOverview(view) ? this.drawn : view.genes, genes),
      hidden: without(view.hidden, genes),
    });
  }

  hide(genes: readonly string[]): void {
    const { view } = this;
    // The view becomes a plain list, or other genes would move up into the places set free.
    const left = without(this.drawn, genes);
    if (left.length === 0) this.show([]);
    else this.change({ genes: left, focus: [], hidden: union(view.hidden, genes) });
  }

  /** Whether the user has chosen the genes or their places, and would not want to lose that. */
  private get handmade(): boolean {
    return this.view.genes.length > 0 || this.arrangement.pinned;
  }

  /** Brings genes into sight. A view that the user has put together gains them; any other gives way to them. */
  bring(genes: readonly string[]): void {
    if (genes.every((gene) => this.drawn.includes(gene))) return;
    if (this.handmade) this.add(genes);
    else this.show(genes);
  }

  /** Likewise for one gene, which comes with its neighbours and its card. */
  goTo(gene: string): void {
    batch(() => {
      if (this.handmade) this.bring([gene]);
      else this.focus(gene);
      this.select(elementId("gene", gene));
    });
  }
}

export const ExplorerContext = createContext<Explorer | undefined>(undefined);

export const useExplorer = () => useContext(ExplorerContext) as Explorer;
