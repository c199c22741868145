import { Parts } from "../Parts";
import { useExplorer } from "../state/explorer";
import { Conditions } from "./Conditions";
import { Interactions } from "./Interactions";
import { Runs } from "./Runs";
import "./compare.css";

export function CompareSection() {
  const { summary, reachesProject } = useExplorer();
  const parts = [
    summary.flags.includes("in_both") && {
      value: "interactions",
      label: "What the PPI changed",
      Content: Interactions,
    },
    reachesProject && { value: "runs", label: "Two runs", Content: Runs },
    { value: "conditions", label: "Two conditions", Content: Conditions },
  ].filter((part) => part !== false);
  return <Parts label="Comparisons" parts={parts} />;
}
