import { render } from "preact";
import "~/styles/base.css";
import { App } from "~/app/App";
import { ExplorerPage } from "~/app/routes";
import { askEarly } from "~/explorer/early";
import { applyTokens } from "~/styles/tokens";

const network = location.pathname.match(/^\/networks\/(\w+)$/)?.[1];
if (network) {
  askEarly(network);
  ExplorerPage.preload();
}

applyTokens(document.documentElement);
render(<App />, document.getElementById("app") as HTMLElement);
