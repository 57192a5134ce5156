import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { setSession } from "../api/client.ts";
import { sendRequest } from "../api/request.ts";
import { usePendingCount } from "../approvals/pending-count.ts";
import { toSentenceCase } from "../format.ts";
import { Notice } from "../ui/states.tsx";
import { Text } from "../ui/text.tsx";
import { Banners } from "./banners.tsx";
import { useDestinations } from "./destinations.ts";
import { useSession } from "./session.ts";
import { Shortcuts } from "./shortcuts.tsx";
import { ThemeButton } from "./theme.tsx";

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const { name, kind, roles, tenants = [] } = useSession();
  const signOut = useMutation({
    mutationFn: () => sendRequest("/v1/session", { method: "DELETE" }),
    onSuccess: () => setSession(undefined),
  });
  return (
    <div className="shell">
      <a className="skip button" href="#main">
        Skip to the content
      </a>
      <header className="sidebar">
        <Link href="/" className="brand">
          <img src="/icon.svg" alt="" width={26} height={26} />
          Checkrein
        </Link>
        <Navigation />
        <div className="account">
          <p>
            <strong>
              <Text>{name}</Text>
            </strong>
            <small>
              <Text>{[toSentenceCase(kind), ...roles, ...tenants].join(" · ")}</Text>
            </small>
          </p>
          <Shortcuts />
          <ThemeButton />
          <button
            type="button"
            className="button quiet"
            aria-label="Sign out"
            title="Sign out"
            onClick={() => signOut.mutate()}
          >
            <LogOut />
          </button>
        </div>
      </header>
      <main id="main" className="stack" tabIndex={-1}>
        {signOut.error && <Notice tone="bad">You are still signed in. {signOut.error.message}</Notice>}
        <Banners />
        {children}
      </main>
    </div>
  );
}

function Navigation(): ReactNode {
  const [location] = useLocation();
  const pendingCount = usePendingCount() ?? "0";
  return (
    <nav aria-label="Pages">
      {useDestinations().map(({ path, name, Icon }) => (
        <Link key={path} href={path} aria-current={`${location}/`.startsWith(`${path}/`) && "page"}>
          <Icon />
          {name}
          {path === "/approvals" && pendingCount !== "0" && (
            <span className="count">
              {pendingCount}
              <span className="visually-hidden"> pending</span>
            </span>
          )}
        </Link>
      ))}
    </nav>
  );
}
