import { render } from "preact";
import "~/styles/base.css";
import { App } from "~/app/App";
import { applyTokens } from "~/styles/tokens";

applyTokens(document.documentElement);
render(<App />, document.getElementById("app") as HTMLElement);
