/** Numbers and dates as people read them. A value that is not there is a dash. */

type Value = number | null | undefined;

const NONE = "–";
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export const count = (value: Value) => (value == null ? NONE : Math.round(value).toLocaleString("en"));

export const plural = (value: number, one: string, many = `${one}s`) => `${count(value)} ${value === 1 ? one : many}`;

/** Significant digits, with a power of ten for the very small and the very large. */
export function number(value: Value, digits = 3): string {
  if (value == null || Number.isNaN(value)) return NONE;
  const size = Math.abs(value);
  if (size === 0) return "0";
  const sign = value < 0 ? "−" : "";
  if (size >= 1e-3 && size < 1e7) {
    return (
      sign + (size >= 10 ** digits ? count(size) : size.toLocaleString("en", { maximumSignificantDigits: digits }))
    );
  }
  if (size === Number.POSITIVE_INFINITY) return `${sign}∞`;
  const [mantissa, exponent = ""] = size.toExponential(1).split("e");
  const power = [...exponent.replace("+", "")].map((digit) => SUPERSCRIPTS[Number(digit)] ?? "⁻").join("");
  return `${sign}${Number(mantissa)}×10${power}`;
}

/** A share that is neither none nor all is never rounded to 0% or 100%. */
export function percent(share: Value): string {
  if (share == null || Number.isNaN(share)) return NONE;
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share > 0.995 && share < 1) return ">99%";
  return `${(share * 100).toLocaleString("en", { maximumFractionDigits: share < 0.1 ? 1 : 0 })}%`;
}

export function duration(seconds: number): string {
  if (seconds < 0.1) return "under 0.1 s";
  if (seconds < 59.5) return `${number(seconds, seconds < 1 ? 1 : 2)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Whole seconds, as a running clock shows them: "7 s", "2 min 5 s". */
export const elapsed = (seconds: number) =>
  seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;

export function bytes(size: number): string {
  const step = Math.min(4, Math.floor(Math.log10(Math.max(size, 1)) / 3));
  return `${number(size / 1000 ** step)} ${["B", "kB", "MB", "GB", "TB"][step]}`;
}

export const dateTime = (iso: string) =>
  new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** "a, b and 3 more" */
export function list(names: readonly string[], most = 8): string {
  const shown = names.length > most ? [...names.slice(0, most), `${count(names.length - most)} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** "min_stability" becomes "Min stability". */
export const words = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
