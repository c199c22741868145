import { signal } from "@preact/signals";
import type { Schema } from "~/api/client";
import type { Dataset, Kind } from "~/api/uploads";
import { bundles } from "~/files/bundles";
import { deleteDataset } from "~/files/item";
import { getResources, listResources } from "~/files/Resources";
import { Slot } from "~/files/slot";
import { DESIGN_SETTINGS } from "./design/settings";
import type { Sheet } from "./design/sheet";
import { type Check, dryRun } from "./dryRun";
import { type ListRole, listRoleOf } from "./geneLists";
import { type Methods, methodNamed } from "./methods";
import { needsPrior, type Question, suggested } from "./question";
import { type Role, roleOf } from "./roles";
import { changedFrom, defaultsOf, type Values } from "./schema";

export type Run = Schema<"RunView">;

/** Whatever is left out has its default. */
export interface Choices {
  method?: string;
  settings: Values;
  preparation: Schema<"Preparation-Input">;
  /** An organism, whose public files fill the inputs that have no file. */
  resources?: string;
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

/** What the data can answer and the samples' columns, with the files that were surveyed. */
interface Survey extends Check {
  key: string;
  /** The organisms that have known targets among their resources. */
  organisms: string[];
}

/** The files that say what the samples are, and which way round the matrix is. */
const SURVEYED: Kind[] = ["samples", "regulators", "id_map"];

/** The settings that name one matrix's sample columns. */
const OF_THE_SAMPLES = ["subset", "leave_out", "remove_batch", "pool_by", "related_by", ...DESIGN_SETTINGS];

/** A run that is being set up. */
export class Draft {
  readonly slots = signal<Slot[]>([]);
  readonly choices = signal<Choices>({ settings: {}, preparation: {} });
  readonly lastEdits = signal<Edits | undefined>(undefined);
  /** What the user says that each list of genes holds, by its dataset. */
  readonly listRoles = signal<Record<string, ListRole>>({});
  private readonly lastSurvey = signal<Survey | undefined>(undefined);
  readonly fetching = signal<Promise<unknown> | undefined>(undefined);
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

  /** Changes some settings of the method that is shown, which thereby becomes the user's choice. */
  set(change: Values): void {
    const { name, settings } = methodNamed(this.methods, this.method);
    const all = Object.entries({ ...this.settings, ...change }).filter(([, value]) => value !== undefined);
    this.choose({ method: name, settings: changedFrom(defaultsOf(settings), Object.fromEntries(all)) });
  }

  get leftOut(): string[] {
    return this.choices.value.preparation.leave_out ?? [];
  }

  leaveOut(samples: string[], isOut: boolean): void {
    const names = [...this.leftOut.filter((name) => !samples.includes(name)), ...(isOut ? samples : [])];
    const { leave_out: _, ...others } = this.choices.value.preparation;
    this.choose({ preparation: names.length > 0 ? { ...others, leave_out: names } : others });
  }

  /** As the gene names show it or, where they are too few or unknown, as the user chose it. */
  get organism(): string | undefined {
    return this.matrix?.state.lastGood?.organism ?? this.choices.value.resources;
  }

  get offersPrior(): boolean {
    return Boolean(this.survey?.organisms.includes(this.organism ?? ""));
  }

  /** They count from this moment, so that a run that is started at once has them. */
  async useResources(organism: string): Promise<void> {
    this.fetching.value = getResources(organism);
    this.choose({ resources: organism });
    try {
      await this.fetching.value;
    } catch (error) {
      this.choose({ resources: undefined });
      throw error;
    } finally {
      this.fetching.value = undefined;
    }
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
    const resources = this.matrix?.ready?.organism ? this.choices.value.resources : undefined;
    this.choose({ preparation: others(preparation), settings: others(settings), resources });
    return Boolean(typed) || OF_THE_SAMPLES.some((name) => name in preparation || name in settings);
  }

  /** Of several files of one kind, the last that can be read is used. */
  used(kind: Kind): Slot | undefined {
    const alike = this.slots.value.filter((slot) => slot.kind === kind);
    return alike.findLast((slot) => !slot.error) ?? alike.at(-1);
  }

  /** The expression matrix or, failing one, a table of differential expression or a list of genes. */
  get matrix(): Slot | undefined {
    return this.used("expression") ?? this.used("gene_table") ?? this.list("expression");
  }

  get isTable(): boolean {
    return this.matrix !== undefined && this.matrix.kind !== "expression";
  }

  /** With no matrix or table beside them, lists of genes are the data. Otherwise they list regulators. */
  get isOfLists(): boolean {
    return this.matrix?.kind === "regulators";
  }

  listRole(slot: Slot): ListRole {
    const lists = this.slots.value.filter(({ kind }) => kind === "regulators");
    const guess = lists.length > 1 ? listRoleOf(slot.name) : "expression";
    return this.listRoles.value[slot.state.dataset?.id ?? ""] ?? guess;
  }

  private list(role: string): Slot | undefined {
    return this.slots.value.findLast((slot) => slot.kind === "regulators" && this.listRole(slot) === role);
  }

  get isBusy(): boolean {
    return Boolean(this.fetching.value) || this.slots.value.some((slot) => slot.state.busy);
  }

  /** A clone uses a file as its original read it. No dataset stands for that, so there can be no dry run. */
  get isKept(): boolean {
    return this.slots.value.some((slot) => slot.keptAs && this.isInput(slot));
  }

  /** Sample names are searched harder for times when the method needs them. */
  get timesFromNames(): Choices["preparation"]["times_from_names"] {
    const { preparation, method } = this.choices.value;
    return preparation.times_from_names ?? (methodNamed(this.methods, method).needs ? "always" : undefined);
  }

  private get surveyed(): [string, Dataset | undefined][] {
    const others = this.isTable ? [] : SURVEYED;
    return [
      ["expression", this.matrix?.ready],
      ...others.map((kind): [string, Dataset | undefined] => [kind, this.used(kind)?.ready]),
    ];
  }

  get surveyKey(): string {
    return JSON.stringify([this.surveyed.map(([, file]) => [file?.id, file?.options]), this.timesFromNames]);
  }

  /** The last one, which may be of the files as they were before a change. */
  get survey(): Survey | undefined {
    return this.lastSurvey.value;
  }

  get isSurveyed(): boolean {
    return this.survey?.key === this.surveyKey;
  }

  /** Asked for activity with no prior, the server stops once it has the questions and the sample columns. */
  async takeSurvey(signal?: AbortSignal): Promise<void> {
    if (this.isSurveyed) return;
    const key = this.surveyKey;
    const files = Object.fromEntries(this.surveyed.map(([role, file]) => [role, file?.id]));
    const preparation = { times_from_names: this.timesFromNames };
    const [check, { items, bundles }] = await Promise.all([
      dryRun({ ...files, method: this.methods.activity.name, preparation }, signal),
      listResources(signal),
    ]);
    const priors = items.filter(({ kind }) => kind === "prior").map(({ name }) => name);
    const organisms = Object.keys(bundles).filter((organism) =>
      bundles[organism]?.some((name) => priors.includes(name)),
    );
    if (key === this.surveyKey) this.lastSurvey.value = { ...check, key, organisms };
  }

  private get hasOwnPrior(): boolean {
    return Boolean(this.used("prior") ?? this.used("evidence"));
  }

  get hasPrior(): boolean {
    return this.hasOwnPrior || Boolean(this.choices.value.resources && (!this.survey || this.offersPrior));
  }

  get lacksPrior(): boolean {
    return this.scoresActivity && !this.hasPrior;
  }

  /** The question that is answered unless the user chooses a method. */
  private get suggestion(): Question | undefined {
    const { survey } = this;
    if (!survey || !this.matrix || this.choices.value.method) return undefined;
    return suggested(survey.questions ?? [], this.hasOwnPrior || this.offersPrior);
  }

  /** What Run starts. It is undefined until the data has been surveyed. */
  get method(): string | undefined {
    const { activity, default: inference } = this.methods;
    const { suggestion } = this;
    if (this.isTable) return activity.name;
    return suggestion ? (needsPrior(suggestion) ? activity.name : inference) : this.choices.value.method;
  }

  get settings(): Values {
    const { method, settings } = this.choices.value;
    // A table takes no method of inference, and so none of the settings that were chosen for one.
    const asked = { ...this.suggestion?.settings, ...(method && method !== this.method ? {} : settings) };
    return changedFrom(defaultsOf(methodNamed(this.methods, this.method).settings), asked);
  }

  get scoresActivity(): boolean {
    return this.method === this.methods.activity.name;
  }

  /** The roles that the method uses. */
  get roles(): Role[] {
    return this.methods.inputs.filter((role) => role.goals.includes(this.scoresActivity ? "activity" : "infer"));
  }

  /** The files in a role. */
  filling(role: Role): Slot[] {
    if (!this.roles.includes(role)) return [];
    if (role.several) return this.slots.value.filter((slot) => slot.kind === role.kind);
    if (role.name === "samples" && this.isTable) return [];
    const listed = this.isTable ? this.list(role.name) : undefined;
    const slot = role.name === "expression" ? this.matrix : (listed ?? this.used(role.kind as Kind));
    return slot ? [slot] : [];
  }

  isInput(slot: Slot): boolean {
    return this.roles.some((role) => this.filling(role).includes(slot));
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
    const role = roleOf(this.roles, slots[0]?.kind);
    if (!role?.several || !slots.some((slot) => slot.keptAs)) return false;
    const before = Object.values(this.origin?.inputs ?? {}).filter((input) => input.role === role.name);
    const wasThere = (slot: Slot) => slot.keptAs || before.some((input) => input.dataset === slot.state.dataset?.id);
    return slots.length !== before.length || !slots.every(wasThere);
  }
}
