import { Parts } from "../Parts";
import { useExplorer } from "../state/explorer";
import { Closeness } from "./Closeness";
import { Enrichment } from "./Enrichment";
import { Modules } from "./Modules";
import { Motifs } from "./Motifs";
import { Regulators } from "./Regulators";
import { Structure } from "./Structure";

export function AnalyseSection() {
  const { reachesProject } = useExplorer();
  return (
    <Parts
      label="Analyses"
      parts={[
        { value: "regulators", label: "Regulators", Content: Regulators },
        { value: "structure", label: "Hubs and structure", Content: Structure },
        { value: "modules", label: "Modules", Content: Modules },
        { value: "motifs", label: "Motifs", Content: Motifs },
        reachesProject && { value: "enrichment", label: "Enrichment", Content: Enrichment },
        { value: "closeness", label: "Near a gene list", Content: Closeness },
      ].filter((part) => part !== false)}
    />
  );
}
