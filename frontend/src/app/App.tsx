import { LocationProvider, Route, Router } from "preact-iso";
import { LinkButton } from "~/ui/Button";
import { Empty } from "~/ui/States";
import { Frame } from "./Frame";
import { Gate } from "./Gate";
import { Page } from "./Page";
import { routes } from "./routes";

export function App() {
  return (
    <LocationProvider scope={/^\/(?!api\/|assets\/|docs\b|openapi\.json)/}>
      <Frame>
        <Gate>
          <Router>
            {routes.map(({ path, page }) => (
              <Route key={path} path={path} component={page} />
            ))}
            <Route default component={NotFound} />
          </Router>
        </Gate>
      </Frame>
    </LocationProvider>
  );
}

function NotFound() {
  return (
    <Page title="Page not found">
      <Empty title="There is nothing at this address" action={<LinkButton href="/">Go to your runs</LinkButton>}>
        The link may be mistyped or cut short.
      </Empty>
    </Page>
  );
}
