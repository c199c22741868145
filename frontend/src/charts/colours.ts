import { categories, colour, diverging, sequential } from "~/styles/tokens";
import { extent, type Range } from "./extent";

export interface Swatch {
  label: string;
  colour: string;
}

export interface Ramp {
  colours: readonly string[];
  range: Range;
  label?: string;
}

/** A way to colour values, with what its legend shows. */
export interface Colouring<T> {
  of: (value: T | null | undefined) => string;
  swatches: Swatch[];
  ramp?: Ramp;
  /** Whether the last swatch stands for all the rarer values. */
  others?: boolean;
}

export const category = (index: number) => categories[index % categories.length] as string;

export function rampColour({ colours, range: [low, high] }: Ramp, value: number): string {
  const position = Math.min(1, Math.max(0, high > low ? (value - low) / (high - low) : 0.5)) * (colours.length - 1);
  const index = Math.min(Math.floor(position), colours.length - 2);
  const channel = (stop: number, at: number) => Number.parseInt((colours[stop] as string).slice(at, at + 2), 16);
  const mix = (at: number) => channel(index, at) + (channel(index + 1, at) - channel(index, at)) * (position - index);
  return `#${[1, 3, 5].map((at) => Math.round(mix(at)).toString(16).padStart(2, "0")).join("")}`;
}

/** Values of both signs diverge from zero, as fold changes do. */
export function byNumber(values: Iterable<number | null | undefined>): Colouring<number> {
  const [low, high] = extent(values);
  const reach = Math.max(-low, high);
  const ramp: Ramp =
    low < 0 ? { colours: diverging, range: [-reach, reach] } : { colours: sequential, range: [low, high] };
  return { of: (value) => (value == null ? colour.missing : rampColour(ramp, value)), swatches: [], ramp };
}

/** The commonest values get a colour each. Colours are never reused, so the rest share grey. */
export function byCategory(values: Iterable<string | null | undefined>): Colouring<string> {
  const counts = new Map<string, number>();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  const names = [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, categories.length)
    .map(([name]) => name)
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  const colours = new Map(names.map((name, index) => [name, category(index)]));
  const swatches = [...colours].map(([label, colour]) => ({ label, colour }));
  if (counts.size > names.length)
    swatches.push({ label: `${counts.size - names.length} others`, colour: colour.missing });
  return { of: (value) => colours.get(value ?? "") ?? colour.missing, swatches, others: counts.size > names.length };
}
