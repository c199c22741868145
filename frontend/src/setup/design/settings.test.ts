import { expect, test } from "vitest";
import { withRole } from "./settings";

test("a role that one column holds alone passes to the new one", () => {
  const settings = { roles: { mouse: "replicate", day: "block" }, donor: "litter" };
  const after = { ...settings, ...withRole(settings, "cage", "unused", "replicate") };
  expect([after.roles, after.donor]).toEqual([{ day: "block", cage: "replicate" }, undefined]);
});

test("no other setting keeps a column in its old role", () => {
  const settings = { contrasts: ["dose:high:low"], by: "tissue", blocks: ["day", "age"] };
  const after = (...change: Parameters<typeof withRole>) => ({ ...settings, ...withRole(...change) });
  expect(after(settings, "dose", "contrast", "unused")).toMatchObject({ contrasts: undefined, by: "tissue" });
  expect(after(settings, "tissue", "by", "block")).toMatchObject({ contrasts: settings.contrasts, by: undefined });
  expect(after(settings, "age", "covariate")).toMatchObject({ blocks: ["day"], roles: {} });
});
