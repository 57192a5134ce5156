import { useQuery } from "@tanstack/react-query";
import { Compass } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { Link, Redirect, Route, Switch, useLocation } from "wouter";
import { useLocationProperty } from "wouter/use-browser-location";
import { KillSwitchesPage } from "./agents/kill-switches-page.tsx";
import { AgentsPage } from "./agents/page.tsx";
import { queries } from "./api/queries.ts";
import { ApprovalPage } from "./approvals/approval-page.tsx";
import { QueuePage } from "./approvals/queue-page.tsx";
import { EventsPage } from "./events/page.tsx";
import { KeysPage } from "./keys/page.tsx";
import { OverviewPage } from "./overview/page.tsx";
import { OIDC_CALLBACK_PATH } from "./shell/oidc.ts";
import { Session, useSession } from "./shell/session.ts";
import { Shell } from "./shell/shell.tsx";
import { LinkSignIn, OidcSignIn, SignIn } from "./shell/sign-in.tsx";
import { Page } from "./ui/page.tsx";
import { Empty, Loaded, Notice } from "./ui/states.tsx";

export function App(): ReactNode {
  const session = useQuery(queries.session);
  const [path] = useLocation();
  const token = useLocationProperty(() => new URLSearchParams(location.hash.slice(1)).get("token") ?? "");
  const [isOidcCallback, setOidcCallback] = useState(path === OIDC_CALLBACK_PATH);
  if (isOidcCallback) return <OidcSignIn onSignedIn={() => setOidcCallback(false)} />;
  if (token && path === "/sign-in") return <LinkSignIn key={token} token={token} />;
  return (
    <Loaded query={session}>
      {({ who }) =>
        who ? (
          <Session value={who}>
            <Shell>
              <ErrorBoundary FallbackComponent={ErrorFallback} resetKeys={[path]}>
                <Pages />
              </ErrorBoundary>
            </Shell>
          </Session>
        ) : (
          // Rendered without a redirect, so that an approval's link opens after sign-in.
          <SignIn />
        )
      }
    </Loaded>
  );
}

function ErrorFallback({ error }: FallbackProps): ReactNode {
  return <Notice tone="bad">This page could not be shown. {String(error)}</Notice>;
}

function Pages(): ReactNode {
  const { isAdmin, tenants } = useSession();
  return (
    <Switch>
      <Route path="/" component={OverviewPage} />
      <Route path="/events" component={EventsPage} />
      <Route path="/approvals" component={QueuePage} />
      <Route path="/approvals/:id">{({ id }) => <ApprovalPage key={id} id={id} />}</Route>
      <Route path="/agents" component={tenants ? KillSwitchesPage : AgentsPage} />
      {isAdmin && <Route path="/keys" component={KeysPage} />}
      <Route path="/sign-in">
        <Redirect to="/" replace />
      </Route>
      <Route>
        <Page title="Not found">
          <div className="card">
            <Empty icon={Compass} title="This page does not exist, or your key cannot access it">
              <Link href="/">Go to the overview</Link>
            </Empty>
          </div>
        </Page>
      </Route>
    </Switch>
  );
}
