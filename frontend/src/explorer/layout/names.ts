export const LAYOUTS = { force: "Clusters", layers: "Layers", rings: "Rings", circle: "Circles" } as const;

export type LayoutName = keyof typeof LAYOUTS;
