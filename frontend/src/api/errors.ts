/** A refusal by the server, from its RFC 9457 problem document. Status 0 means that no answer came. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function refusal(status: number, body: unknown): ApiError {
  const { detail, title } = (body ?? {}) as { detail?: unknown; title?: unknown };
  const message = [detail, title].find((text) => typeof text === "string");
  return new ApiError(status, message ?? `The server answered with status ${status}.`);
}

export const unreachable = () => new ApiError(0, "The server cannot be reached. Check that regloom is still running.");

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** No answer came, or a proxy or the server said that it is down for now. */
export const isOutage = (error: unknown) => error instanceof ApiError && [0, 502, 503, 504].includes(error.status);
