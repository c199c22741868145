import type { Schema } from "~/api/client";
import type { Kind } from "~/api/uploads";

/** An input of a run, as the server lists it. */
export type Role = Schema<"InputRole">;

/** Whether a role takes a kind of file, if only for regulator activity. */
export const takes = (role: Role, kind: Kind | undefined) =>
  kind !== undefined && [role.kind, ...role.activity_kinds].includes(kind);

export const roleOf = (roles: readonly Role[], kind: Kind | undefined) =>
  roles.find((role) => role.kind === kind) ?? roles.find((role) => takes(role, kind));
