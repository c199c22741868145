import { answer, api, type Schema } from "~/api/client";
import { ApiError } from "~/api/errors";

export type Check = Partial<Schema<"Check">>;

/** What a run would do. A setting that is not valid comes back as a refusal too. */
export async function dryRun(request: object, signal?: AbortSignal): Promise<Check> {
  const call = api.POST("/api/v1/runs/check", { body: request as Schema<"RunRequest-Input">, signal });
  const check: Check = await answer(call).catch((error) =>
    error instanceof ApiError && error.status === 422 ? { refusal: error.message } : Promise.reject(error),
  );
  return check.ready === false ? dryRun(request, signal) : check;
}
