import { signal } from "@preact/signals";
import { answer, api, type Schema } from "~/api/client";
import { messageOf } from "~/api/errors";
import { type Dataset, type Kind, upload, whenRead } from "~/api/uploads";
import { type Bundle, pack } from "./bundles";

export type ReadOptions = Schema<"ReadOptions-Input">;

interface State {
  /** The share that has been sent, while it uploads. */
  sent?: number;
  busy?: boolean;
  dataset?: Dataset;
  /** The options of a correction that the server has not yet taken. */
  asked?: ReadOptions;
  /** The last reading that worked. Its choices stay on offer while another is tried, or after that has failed. */
  lastGood?: Dataset;
  /** Why a request failed. A file that cannot be read has its cause in the dataset. */
  trouble?: string;
}

let serial = 0;

/** One file on its way from the user's disk to a dataset that has been read. */
export class Slot {
  readonly key = serial++;
  /** Resolves when the present upload or reading has ended, well or badly. */
  settled = Promise.resolve();
  /** What the user gave, if it was uploaded from this page. */
  files: File[] = [];
  /** For an earlier run's input that no dataset stands for any more. */
  keptAs?: Kind;
  /** A kept input that exists, in a project that the user cannot see. */
  isPrivate = false;
  private send?: () => void;
  private sending: Promise<unknown> = Promise.resolve();
  private readonly current = signal<State>({});
  private readonly controller = new AbortController();

  private constructor(private readonly label: string) {}

  static upload(bundle: Bundle<File>, fields: { kind?: Kind; project?: string }): Slot {
    const slot = new Slot(bundle.name);
    const onProgress = (sent: number) => slot.update({ sent });
    slot.files = bundle.files;
    slot.send = () => {
      onProgress(0);
      slot.follow(pack(bundle).then((file) => upload(file, fields, onProgress, slot.controller.signal)));
    };
    slot.send();
    return slot;
  }

  static of(dataset: Dataset): Slot {
    const slot = new Slot(dataset.name);
    slot.become(dataset);
    return slot;
  }

  static kept(name: string, kind: Kind, isPrivate = false): Slot {
    return Object.assign(new Slot(name), { keptAs: kind, isPrivate });
  }

  get state(): State {
    return this.current.value;
  }

  get name(): string {
    return this.state.dataset?.name ?? this.label;
  }

  get kind(): Kind | undefined {
    return this.keptAs ?? this.state.dataset?.kind ?? undefined;
  }

  get ready(): Dataset | undefined {
    const { busy, dataset } = this.state;
    return !busy && dataset?.state === "ready" ? dataset : undefined;
  }

  get error(): string | undefined {
    const { busy, dataset, trouble } = this.state;
    return busy ? undefined : (trouble ?? dataset?.error ?? undefined);
  }

  /** The upload, or the wait for its reading, failed through no fault of the file. */
  get canRetry(): boolean {
    const { busy, dataset, trouble } = this.state;
    return Boolean(trouble && !busy && (dataset ? dataset.state === "reading" : this.send));
  }

  retry(): void {
    if (this.state.dataset) this.become(this.state.dataset);
    else this.send?.();
  }

  become(dataset: Dataset): void {
    this.show(dataset, { trouble: undefined });
    if (dataset.state === "reading") this.follow(Promise.resolve(dataset));
  }

  reread(kind: Kind | undefined, options: ReadOptions): void {
    const params = { path: { dataset_id: this.state.dataset?.id as string } };
    const send = () => answer(api.POST("/api/v1/datasets/{dataset_id}/reread", { params, body: { kind, options } }));
    // One after another, so that the last correction is the one that the server keeps.
    const sent = this.sending.then(send, send);
    this.sending = sent;
    this.update({ asked: options });
    this.follow(sent);
  }

  /** Stops an upload, and the waiting. What has reached the server stays there. */
  abandon(): void {
    this.controller.abort();
  }

  private follow(start: Promise<Dataset>): void {
    this.update({ busy: true, trouble: undefined });
    // A later correction overtakes this one.
    const isLatest = (): boolean => this.settled === settled;
    const settled = (async () => {
      try {
        const started = await start;
        if (isLatest()) this.show(started, { asked: undefined });
        const read = await whenRead(started, this.controller.signal);
        if (isLatest()) this.show(read, { busy: false });
      } catch (error) {
        if (isLatest()) this.update({ busy: false, sent: undefined, asked: undefined, trouble: messageOf(error) });
      }
    })();
    this.settled = settled;
  }

  private show(dataset: Dataset, more?: State): void {
    this.update({ dataset, sent: undefined, ...(dataset.state === "ready" && { lastGood: dataset }), ...more });
  }

  private update(change: State): void {
    this.current.value = { ...this.current.peek(), ...change };
  }
}
