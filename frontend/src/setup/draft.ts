import { signal } from "@preact/signals";
import { answer, api, type Schema } from "~/api/client";
import { type Dataset, type Kind, whenRead } from "~/api/uploads";
import { bundles } from "~/files/bundles";
import { deleteDataset } from "~/files/item";
import { type ReadOptions, Slot } from "~/files/slot";
import { dryRun } from "./dryRun";
import { type Methods, methodNamed } from "./methods";
import { type Role, roleOf } from "./roles";
import { defaultsOf, type Values } from "./schema";
import { type Sheet, sheetText } from "./sheet";

export type Run = Schema<"RunView">;

/** Whatever is left out has its default. */
export interface Choices {
  method?: string;
  settings: Values;
  preparation: Schema<"Preparation-Input">;
  seed?: number;
  max_edges?: number;
  name?: string;
  project?: string;
}

/** Edits to the design that are not yet a sample sheet, and the matrix and sheet that they were made on. */
export interface Edits {
  sheet: Sheet;
  files: string;
}

/** What a run has when the field is left empty. */
export const RUN_DEFAULTS = { seed: 0, max_edges: 100_000 };

/** The settings that name one matrix's sample columns. */
const OF_THE_SAMPLES = [
  "subset",
  "remove_batch",
  "pool_by",
  "related_by",
  "contrasts",
  "by",
  "blocks",
  "donor",
  "pseudotime",
];

/** A run that is being set up. */
export class Draft {
  readonly slots = signal<Slot[]>([]);
  readonly choices = signal<Choices>({ settings: {}, preparation: {} });
  readonly lastEdits = signal<Edits | undefined>(undefined);
  /** The dataset that the last edits became. The next ones supersede it. */
  savedSheet?: string;

  /** `origin` is the run that this one is cloned from. */
  constructor(
    readonly methods: Methods,
    readonly origin?: Run,
  ) {}

  choose(change: Partial<Choices>): void {
    this.choices.value = { ...this.choices.value, ...change };
  }

  prepare(change: Choices["preparation"]): void {
    this.choose({ preparation: { ...this.choices.value.preparation, ...change } });
  }

  /** Edits count only while the files that they were made on are in use, so a sheet that is dropped later wins. */
  get edits(): Sheet | undefined {
    const edits = this.lastEdits.value;
    return edits?.files === this.designFiles ? edits.sheet : undefined;
  }

  edit(sheet: Sheet | undefined): void {
    this.lastEdits.value = sheet && { sheet, files: this.designFiles };
  }

  private get designFiles(): string {
    const files = [this.used("expression"), this.used("samples")].map((slot) => slot?.state.dataset);
    return JSON.stringify(files.map((dataset) => [dataset?.id, dataset?.options]));
  }

  /** Drops what was typed or chosen for the samples of a matrix that is no longer used. True if there was any. */
  forgetSamples(): boolean {
    const typed = this.slots.value.find((slot) => this.savedSheet && slot.state.dataset?.id === this.savedSheet);
    const { preparation, settings } = this.choices.value;
    const others = (values: Values) =>
      Object.fromEntries(Object.entries(values).filter(([name]) => !OF_THE_SAMPLES.includes(name)));
    if (typed) this.remove(typed);
    this.choose({ preparation: others(preparation), settings: others(settings) });
    return Boolean(typed) || OF_THE_SAMPLES.some((name) => name in preparation || name in settings);
  }

  /** Of several files of one kind, the last that can be read is used. */
  used(kind: Kind): Slot | undefined {
    const alike = this.slots.value.filter((slot) => slot.kind === kind);
    return alike.findLast((slot) => !slot.error) ?? alike.at(-1);
  }

  /** The expression matrix or, failing one, a table of differential expression. */
  get matrix(): Slot | undefined {
    return this.used("expression") ?? this.used("gene_table");
  }

  get isTable(): boolean {
    return this.matrix?.kind === "gene_table";
  }

  /** The method that is asked for. Undefined leaves the choice to the server. */
  get method(): string | undefined {
    return this.isTable ? this.methods.activity.name : this.choices.value.method;
  }

  /** The files in a role. */
  filling(role: Role): Slot[] {
    if (role.several) return this.slots.value.filter((slot) => slot.kind === role.kind);
    const slot = role.name === "expression" ? this.matrix : this.used(role.kind as Kind);
    return slot ? [slot] : [];
  }

  isInput(slot: Slot): boolean {
    const role = roleOf(this.methods.inputs, slot.kind);
    return Boolean(role && this.filling(role).includes(slot));
  }

  holding(dataset: Dataset): Slot | undefined {
    return this.slots.value.find((slot) => slot.state.dataset?.id === dataset.id);
  }

  add(...slots: Slot[]): void {
    this.slots.value = [...this.slots.value.filter((slot) => !slots.includes(slot)), ...slots];
  }

  remove(slot: Slot): void {
    slot.abandon();
    this.slots.value = this.slots.value.filter((other) => other !== slot);
  }

  upload(files: File[]): void {
    this.add(...bundles(files).map((bundle) => Slot.upload(bundle, { project: this.choices.value.project })));
  }

  async pasteRegulators(text: string): Promise<void> {
    this.replace(await this.paste("regulators", "Pasted regulators", text));
  }

  /** Edits that the server refuses stay in the table, to be put right. */
  async saveSheet(): Promise<void> {
    const sheet = this.edits;
    if (!sheet) return;
    const name = `Design of ${this.used("expression")?.name ?? "the samples"}`.slice(0, 200);
    const made = await this.paste("samples", name, sheetText(sheet), {
      separator: "tab",
      id_column: "1",
      skip_lines: 0,
    });
    const { overview, refusal } = await dryRun({ ...this.inputs, samples: made.id });
    const outdated = overview ? this.savedSheet : made.id;
    if (overview) {
      this.savedSheet = made.id;
      const typedSince = this.edits === sheet ? undefined : this.edits;
      this.replace(made);
      this.edit(typedSince);
    }
    // It may have been deleted already.
    if (outdated) deleteDataset(outdated).catch(() => {});
    if (!overview) throw new Error(refusal ?? undefined);
  }

  private async paste(kind: Kind, name: string, text: string, options?: ReadOptions): Promise<Dataset> {
    const body = { kind, name, text, options, project: this.choices.value.project };
    const dataset = await whenRead(await answer(api.POST("/api/v1/datasets/pasted", { body })));
    if (!dataset.error) return dataset;
    await deleteDataset(dataset.id);
    throw new Error(dataset.error);
  }

  private replace(dataset: Dataset): void {
    const earlier = dataset.kind && this.used(dataset.kind);
    this.add(Slot.of(dataset));
    if (earlier) this.remove(earlier);
  }

  /** Uploads that each turned out to be one sample. */
  get loneSamples(): Slot[] {
    return this.slots.value.filter(
      ({ ready, files }) => ready?.kind === "expression" && ready.samples === 1 && files[0],
    );
  }

  async joinSamples(): Promise<void> {
    const parts = this.loneSamples;
    const bundle = { name: "samples.zip", files: parts.flatMap((slot) => slot.files) };
    const joined = Slot.upload(bundle, { kind: "expression", project: this.choices.value.project });
    for (const slot of parts) this.remove(slot);
    this.add(joined);
    await joined.settled;
    if (joined.ready) await Promise.all(parts.map((slot) => deleteDataset(slot.state.dataset?.id as string)));
  }

  /** The dataset in each role: null where there is none, and left out where the original run's file is kept. */
  get inputs(): Record<string, string | string[] | null> {
    const named = this.methods.inputs.filter((role) => !this.filling(role).some((slot) => slot.keptAs));
    const given = named.map((role) => {
      const ids = this.filling(role).flatMap((slot) => slot.state.dataset?.id ?? []);
      return [role.name, ids.length > 1 ? ids : (ids[0] ?? null)];
    });
    return Object.fromEntries(given);
  }

  /** Why it cannot run, as far as the files alone tell. */
  get obstacle(): string | undefined {
    const settled = this.slots.value.filter((slot) => !slot.state.busy);
    const broken = settled.find((slot) => !slot.ready && !slot.keptAs);
    if (broken?.canRetry) return `The upload of ${broken.name} was cut off. Try it again, or remove it.`;
    if (broken) return `Correct or remove ${broken.name}, which could not be read.`;
    const closed = settled.find((slot) => slot.isPrivate && this.isInput(slot));
    if (closed) return `${closed.name} is not shared with you. Add a file in its place, or remove it.`;
    const mixed = this.methods.inputs.map((role) => this.filling(role)).find((slots) => this.changesKept(slots));
    if (mixed) return `${mixed.find((slot) => slot.keptAs)?.name} can only be kept with the files that it ran with.`;
    return settled.length < this.slots.value.length || this.matrix ? undefined : "Add an expression matrix.";
  }

  /** A clone keeps all the files of a role or names them all, and one that has no dataset cannot be named. */
  private changesKept(slots: Slot[]): boolean {
    const role = roleOf(this.methods.inputs, slots[0]?.kind);
    if (!role?.several || !slots.some((slot) => slot.keptAs)) return false;
    const before = Object.values(this.origin?.inputs ?? {}).filter((input) => input.role === role.name);
    const wasThere = (slot: Slot) => slot.keptAs || before.some((input) => input.dataset === slot.state.dataset?.id);
    return slots.length !== before.length || !slots.every(wasThere);
  }

  /** `vet` has the server refuse a bad run now, in place of queueing one that fails. */
  async submit(vet: boolean): Promise<Run> {
    while (this.slots.value.some((slot) => slot.state.busy)) await Promise.all(this.slots.value.map((s) => s.settled));
    if (this.obstacle) throw new Error(this.obstacle);
    await this.saveSheet();
    const { name, ...choices } = this.choices.value;
    const request = { ...this.inputs, ...choices, method: this.method, name: name?.trim() || undefined };
    const query = vet ? {} : { wait: 0 };
    if (!this.origin) {
      return answer(api.POST("/api/v1/runs", { params: { query }, body: request as Schema<"RunRequest-Input"> }));
    }
    // A clone inherits what it does not name, so a return to a default has to be spelled out.
    const schema = methodNamed(this.methods, this.method).settings;
    const body = {
      ...request,
      seed: choices.seed ?? RUN_DEFAULTS.seed,
      max_edges: choices.max_edges ?? RUN_DEFAULTS.max_edges,
      settings: { ...defaultsOf(schema), ...choices.settings },
      preparation: { ...defaultsOf(this.methods.preparation), ...choices.preparation },
    };
    const params = { path: { run_id: this.origin.id }, query };
    return answer(api.POST("/api/v1/runs/{run_id}/clone", { params, body }));
  }
}
