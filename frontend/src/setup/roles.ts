import type { Schema } from "~/api/client";
import type { Kind } from "~/api/uploads";

/** An input of a run, as the server lists it. */
export type Role = Schema<"InputRole">;

/** The role that takes a kind of file, if only for regulator activity. */
export const roleOf = (roles: readonly Role[], kind: Kind | undefined) =>
  roles.find((role) => kind && [role.kind, ...role.activity_kinds].includes(kind));
