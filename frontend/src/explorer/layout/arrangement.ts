import type { Point } from "./graph";

export const LAYOUTS = { force: "Clusters", layers: "Layers", rings: "Rings", circle: "Circles" } as const;

export type LayoutName = keyof typeof LAYOUTS;

export type Positions = ReadonlyMap<string, Point>;

export interface Arrangement {
  positions: Positions;
  /** Set once the user has moved a gene or opened a saved view. From then on, only new genes are placed. */
  pinned: boolean;
}

export const UNARRANGED: Arrangement = { positions: new Map(), pinned: false };
