import type { KeyInfo } from "@checkrein/gateway/api";
import { useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { queries } from "../api/queries.ts";
import { useSession } from "../shell/session.ts";
import { Card, Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { KeyList } from "./list.tsx";
import { NewPersonKey } from "./new-key.tsx";
import { isActiveAdminKey, isActiveKey } from "./status.ts";

export function KeysPage(): ReactNode {
  const query = useQuery(queries.keys);
  const needsAdminKey = useSession().id === "link" && !query.data?.keys.some((key) => isActiveAdminKey(key));
  return (
    <Page
      title="Keys"
      description="Who can reach this gateway. A key is shown once, when it is created."
      actions={query.data && <NewPersonKey defaultKind={needsAdminKey ? "admin" : "reviewer"} />}
    >
      <Loaded query={query}>{({ keys }) => <Groups keys={keys} />}</Loaded>
    </Page>
  );
}

function Groups({ keys }: { keys: KeyInfo[] }): ReactNode {
  const { id, tenants } = useSession();
  const isLinkSession = id === "link";
  const inactive = keys.filter((key) => !isActiveKey(key));
  const agents = keys.filter((key) => isActiveKey(key) && key.kind === "agent");
  const people = keys.filter((key) => isActiveKey(key) && key.kind !== "agent");
  return (
    <>
      <Card title="People">
        {people.length > 0 ? (
          <KeyList keys={people} />
        ) : (
          <Empty icon={KeyRound} title="Nobody has a key yet">
            {isLinkSession && (
              <p>A sign-in link works once. Create an admin key, so that you can sign in again.</p>
            )}
          </Empty>
        )}
      </Card>
      <Card title="Agents" actions={!tenants && <Link href="/agents">Create an agent key</Link>}>
        {agents.length > 0 ? <KeyList keys={agents} /> : <footer>No agent has a key yet.</footer>}
      </Card>
      {inactive.length > 0 && (
        <Card title="Revoked or expired">
          <KeyList keys={inactive} />
        </Card>
      )}
    </>
  );
}
