import type { Schema } from "~/api/client";
import type { Kind } from "~/api/uploads";

export type Request = Schema<"BindingRequest">;

export interface Given {
  id: string;
  kind: Kind;
  name: string;
  /** Whose peaks they are, as the user typed it. */
  regulator?: string;
}

export type Way = "genome" | "regions" | "promoters" | "peaks";

export const GENOMIC_KINDS: readonly Kind[] = ["motifs", "sequences", "annotation", "peaks"];

/** The first word of a name such as NR3C1_A549_dex.bed, passing over an accession such as GSM2390643. */
export function guessRegulator(filename: string): string {
  const words = filename.split(".")[0]?.split(/[_\s]+/) ?? [];
  return words.find((word) => !/^(GS[EM]\d+|ENC[A-Z]{2}\w+|[SE]R[RX]\d+|peaks?)$/i.test(word)) ?? "";
}

/** The kinds of file decide. With motifs, peaks are open chromatin; sequences without an annotation are promoters. */
export function wayOf(files: readonly Given[], arePromoters: boolean): Way {
  const has = (kind: Kind) => files.some((file) => file.kind === kind);
  if (has("peaks")) return has("motifs") || has("sequences") ? "regions" : "peaks";
  return has("sequences") && (arePromoters || !has("annotation")) ? "promoters" : "genome";
}

const FOR_GENOME: [Kind, string][] = [
  ["motifs", "motifs"],
  ["sequences", "a genome"],
  ["annotation", "the genome's annotation"],
];
const NEEDED: Record<Way, [Kind, string][]> = {
  genome: FOR_GENOME,
  regions: FOR_GENOME,
  promoters: [["motifs", "motifs"]],
  peaks: [["annotation", "an annotation of the same genome build"]],
};

const SINGLE: Partial<Record<Kind, string>> = {
  sequences: "file of sequences",
  annotation: "annotation",
  id_map: "identifier map",
  orthologs: "table of orthologs",
};

/** What keeps these files from being used, if anything. */
export function obstacle(files: readonly Given[], way: Way): string | undefined {
  const of = (kind: Kind) => files.filter((file) => file.kind === kind);
  const stranger = files.find(({ kind }) => !GENOMIC_KINDS.includes(kind) && !SINGLE[kind]);
  if (stranger) return `${stranger.name} has no part in this. Remove it, or correct its kind.`;
  const missing = NEEDED[way].filter(([kind]) => of(kind).length === 0).map(([, title]) => title);
  if (missing.length > 0) return `Still needed: ${missing.join(", ")}.`;
  const single = { ...SINGLE, ...(way === "regions" && { peaks: "file of open regions" }) };
  const doubled = Object.entries(single).find(([kind]) => of(kind as Kind).length > 1);
  if (doubled) return `Only one ${doubled[1]} can be used. Remove the others.`;
  const unnamed = way === "peaks" && of("peaks").find(({ regulator }) => !regulator?.trim());
  return unnamed ? `Say which regulator ${unnamed.name} is of.` : undefined;
}

export function inputsOf(files: readonly Given[], way: Way): Request {
  const of = (kind: Kind) => files.filter((file) => file.kind === kind);
  const one = (kind: Kind) => of(kind)[0]?.id;
  const shared = { annotation: one("annotation"), id_map: one("id_map"), orthologs: one("orthologs") };
  if (way === "peaks") {
    const peaks = new Map<string, string[]>();
    for (const { regulator = "", id } of of("peaks")) {
      peaks.set(regulator.trim(), [...(peaks.get(regulator.trim()) ?? []), id]);
    }
    return { ...shared, peaks: Object.fromEntries(peaks) };
  }
  const sequences = { [way === "promoters" ? "promoters" : "genome"]: one("sequences") };
  return { ...shared, ...sequences, motifs: of("motifs").map(({ id }) => id), regions: one("peaks") };
}
