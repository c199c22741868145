/** The design tokens. Style sheets read them as custom properties; the canvas and the figures read them from here. */

export const colour = {
  paper: "#f6f4ef",
  surface: "#ffffff",
  canvas: "#fdfcfa",
  sunken: "#efece5",
  line: "#e2ded4",
  lineStrong: "#c4bfb2",
  ink: "#1b2233",
  muted: "#596072",
  faint: "#8b909d",
  accent: "#2c4596",
  accentStrong: "#20305c",
  accentSoft: "#e9edf9",
  highlight: "#f0b24a",
  good: "#17664f",
  goodSoft: "#e4f2ec",
  warning: "#835208",
  warningSoft: "#fcf2dc",
  danger: "#a8321c",
  dangerSoft: "#fbeae5",
  activation: "#cb4a42",
  repression: "#2f79b5",
  unsigned: "#8b909d",
  regulator: "#2c4596",
  target: "#c9d3e3",
  missing: "#dedbd3",
} as const;

/** Okabe and Ito's colours, some of Paul Tol's, black and brown, in the order of the server's figures. */
export const categories = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#d55e00",
  "#332288",
  "#999933",
  "#882255",
  "#f0e442",
  "#44aa99",
  "#000000",
  "#aa4499",
  "#8c510a",
] as const;

export const sequential = ["#f3efd0", "#9fd0bd", "#3f97b5", "#20305c"] as const;
export const diverging = ["#2166ac", "#92c5de", "#f7f7f7", "#f4a582", "#b2182b"] as const;

export const font = {
  text: "'Inter Variable', Inter, Helvetica, Arial, sans-serif",
  display: "'Newsreader Variable', Georgia, serif",
  code: "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace",
  /** Downloaded figures name fonts that a journal's software has. */
  figure: "Helvetica, Arial, sans-serif",
} as const;

const measure = {
  space1: "4px",
  space2: "8px",
  space3: "12px",
  space4: "16px",
  space5: "24px",
  space6: "40px",
  textSmall: "12px",
  textBody: "13.5px",
  textLarge: "15px",
  radius: "6px",
  radiusLarge: "10px",
  control: "32px",
  header: "48px",
  shadow: "0 1px 2px rgb(27 34 51 / 6%)",
  shadowRaised: "0 8px 28px rgb(27 34 51 / 16%), 0 1px 3px rgb(27 34 51 / 10%)",
} as const;

/** `colour.lineStrong` becomes `--line-strong`, `measure.space2` `--space-2`, and `font.code` `--font-code`. */
export function applyTokens(root: HTMLElement): void {
  const fonts = Object.entries(font).map(([name, value]) => [`font-${name}`, value] as const);
  for (const [name, value] of [...Object.entries({ ...colour, ...measure }), ...fonts]) {
    root.style.setProperty(`--${name.replace(/[A-Z\d]/g, "-$&").toLowerCase()}`, value);
  }
}
