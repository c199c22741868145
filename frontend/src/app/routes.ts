import type { AnyComponent } from "preact";
import { lazy } from "preact-iso";

/** A page reads its parameters with `useRoute()`. */
export const routes: { path: string; page: AnyComponent }[] = [
  { path: "/networks/:id", page: lazy(() => import("~/explorer/ExplorerPage")) },
];

export const navigation = [
  { href: "/", label: "Runs" },
  { href: "/new", label: "New run" },
];
