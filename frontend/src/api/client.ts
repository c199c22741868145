import createClient, { createQuerySerializer } from "openapi-fetch";
import { refusal, unreachable } from "./errors";
import type { components, paths } from "./schema";

export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];

const serialise = createQuerySerializer();

/** The secret of the read-only link that opened this page, if one did. */
export const shareSecret = () => new URLSearchParams(location.search).get("share") ?? undefined;

/** A query string for the API. Under a read-only link, every request carries the link's secret. */
export const queryString = (query: object) => serialise({ ...query, share: shareSecret() });

export const api = createClient<paths>({ querySerializer: queryString });

/** The file at one of the API's addresses. A refusal is thrown as an ApiError. */
export async function fileAt(address: string, signal: AbortSignal): Promise<Blob> {
  const response = await fetch(address, { signal }).catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw refusal(response.status, await response.json().catch(() => undefined));
  return response.blob();
}

/** What a call returned. A refusal is thrown as an ApiError. */
export async function answer<T>(call: Promise<{ data?: T; error?: unknown; response: Response }>): Promise<T> {
  const { data, error, response } = await call.catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw refusal(response.status, error);
  return data as T;
}
