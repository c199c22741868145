import { signal } from "@preact/signals";

const MOST_STEPS = 100;

/** A value with undo and redo. */
export class History<T> {
  private readonly timeline;
  private gesture: string | undefined;

  constructor(first: T) {
    this.timeline = signal({ past: [] as T[], present: first, future: [] as T[] });
  }

  get present(): T {
    return this.timeline.value.present;
  }

  get canUndo(): boolean {
    return this.timeline.value.past.length > 0;
  }

  get canRedo(): boolean {
    return this.timeline.value.future.length > 0;
  }

  /** Steps in a row that name the same gesture, such as the moves of one slider, are undone as one. */
  step(next: T, gesture?: string): void {
    const { past, present } = this.timeline.value;
    const continues = gesture !== undefined && gesture === this.gesture;
    this.timeline.value = { past: continues ? past : [...past, present].slice(-MOST_STEPS), present: next, future: [] };
    this.gesture = gesture;
  }

  /** Completes the present step, without making a new one. */
  amend(present: T): void {
    this.timeline.value = { ...this.timeline.value, present };
  }

  undo(): void {
    const { past, present, future } = this.timeline.value;
    const previous = past.at(-1);
    this.gesture = undefined;
    if (previous) this.timeline.value = { past: past.slice(0, -1), present: previous, future: [...future, present] };
  }

  redo(): void {
    const { past, present, future } = this.timeline.value;
    const next = future.at(-1);
    if (next) this.timeline.value = { past: [...past, present], present: next, future: future.slice(0, -1) };
  }
}
