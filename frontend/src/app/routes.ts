import type { AnyComponent } from "preact";

/** A page reads its parameters with `useRoute()`. */
export const routes: { path: string; page: AnyComponent }[] = [];

export const navigation = [
  { href: "/", label: "Runs" },
  { href: "/new", label: "New run" },
];
