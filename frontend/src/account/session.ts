import { signal } from "@preact/signals";
import { answer, api, type Schema } from "~/api/client";
import { ApiError } from "~/api/errors";

export type Account = Schema<"Account">;

/** Undefined until the server has been asked, and null while nobody is signed in. */
export const account = signal<Account | null | undefined>(undefined);
export const hasAccounts = signal(false);

/** For the screens that are shown only to someone who is signed in. */
export const me = () => account.value as Account;

export async function loadSession(): Promise<void> {
  const nobody = (error: unknown) => (error instanceof ApiError && error.status === 401 ? null : Promise.reject(error));
  const [health, user] = await Promise.all([
    answer(api.GET("/api/v1/health")),
    answer(api.GET("/api/v1/auth/me")).catch(nobody),
  ]);
  hasAccounts.value = health.auth === "accounts";
  account.value = user;
}

/** Loads the page afresh, so that nothing of one user's stays in memory for the next. */
export async function signOut(): Promise<void> {
  await answer(api.POST("/api/v1/auth/logout"));
  sessionStorage.clear();
  location.assign("/");
}

api.use({
  onResponse({ response, schemaPath }) {
    if (response.status === 401 && account.value && schemaPath !== "/api/v1/auth/invitation") account.value = null;
  },
});
