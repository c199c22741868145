/** Settings as the server's JSON schemas describe them. */

import { words } from "~/text/format";

export type Values = Record<string, unknown>;

interface Property {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  anyOf?: Property[];
  items?: Property;
}

export interface Setting {
  name: string;
  label: string;
  hint?: string;
  control: "choice" | "choices" | "switch" | "integer" | "number" | "text" | "list";
  choices: string[];
  standard: unknown;
}

const ABBREVIATIONS = /\b(ppi|pmi|cmi|clr|aracne|em)\b/gi;
const CONTROLS: Record<string, Setting["control"]> = { boolean: "switch", integer: "integer", number: "number" };

export const spelled = (name: string) => words(name).replace(ABBREVIATIONS, (word) => word.toUpperCase());

export function settingsOf(schema: Values): Setting[] {
  return Object.entries((schema.properties ?? {}) as Record<string, Property>).map(([name, property]) => {
    const { type = "", items, enum: choices } = property.anyOf?.find((one) => one.type !== "null") ?? property;
    // Unless it was given one, a field's title is its name in Title Case.
    const isOwnTitle = property.title && property.title.toLowerCase() !== words(name).toLowerCase();
    const many = items?.enum ? "choices" : "list";
    return {
      name,
      label: isOwnTitle ? (property.title as string) : spelled(name),
      hint: property.description,
      control: type === "array" ? many : choices ? "choice" : (CONTROLS[type] ?? "text"),
      choices: choices ?? items?.enum ?? [],
      standard: property.default ?? null,
    };
  });
}

export const defaultsOf = (schema: Values): Values =>
  Object.fromEntries(settingsOf(schema).map(({ name, standard }) => [name, standard]));

/** The values that differ from those in `base`. */
export const changedFrom = (base: Values, values: Values): Values =>
  Object.fromEntries(Object.entries(values).filter(([name, v]) => JSON.stringify(v) !== JSON.stringify(base[name])));

export function shown(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.join(", ") || "default";
  if (value === null || typeof value !== "object") return String(value ?? "default");
  const parts = Object.entries(value).map(([name, part]) => `${name}: ${shown(part)}`);
  return parts.join("; ") || "none";
}
