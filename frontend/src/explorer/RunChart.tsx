import { type Behaviour, Chart, type Choice, type FigureName } from "~/charts/Chart";
import { useExplorer } from "./state/explorer";

/** One of the open run's figures, by its name in `regloom/figures/catalogue.py`. */
export function RunChart(props: { figure: FigureName; choice?: Choice } & Behaviour) {
  return <Chart network={useExplorer().summary.id} {...props} />;
}
