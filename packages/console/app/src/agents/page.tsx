import { useQuery } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { queries } from "../api/queries.ts";
import { getEventsPath } from "../events/filters.ts";
import { formatCount } from "../format.ts";
import { KeyList } from "../keys/list.tsx";
import { NewAgentKey } from "../keys/new-key.tsx";
import { PolicyCard, ReloadError } from "../policy/card.tsx";
import { useSession } from "../shell/session.ts";
import { Card, Page } from "../ui/page.tsx";
import { Badge, Empty, Loaded } from "../ui/states.tsx";
import { Text } from "../ui/text.tsx";
import { KillSwitchButton, StopAgentButton } from "./kill-switch.tsx";
import { type Agent, Tools } from "./tools.tsx";

export function AgentsPage(): ReactNode {
  const query = useQuery(queries.agents);
  const policy = useQuery(queries.policy).data;
  const { isReviewer } = useSession();
  return (
    <Page
      title="Agents"
      description="The tools that each agent declares, and their rules. Any other tool is blocked."
      actions={isReviewer && <KillSwitchButton />}
    >
      <ReloadError error={policy?.error} />
      <Loaded query={query}>
        {({ agents }) => (
          <>
            {agents.length === 0 && <Empty icon={Bot} title="The policy names no agents" />}
            {agents.map((agent) => (
              <AgentCard key={agent.name} agent={agent} />
            ))}
            {policy && <PolicyCard policy={policy} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function AgentCard({ agent }: { agent: Agent }): ReactNode {
  const { name, tools, keys, killSwitch } = agent;
  const { isReviewer, isAdmin } = useSession();
  return (
    <Card
      title={
        <>
          <Text>{name}</Text> {killSwitch && <Badge tone="bad">Stopped</Badge>}{" "}
          {agent.mode === "warn" && <Badge tone="warn">Warn mode</Badge>}
        </>
      }
      description={`${formatCount(tools.length, "tool")} · ${formatCount(keys.length, "key")}`}
      actions={
        <>
          <Link className="button" href={getEventsPath({ agent: name })}>
            Events
          </Link>
          {isAdmin && <NewAgentKey agent={name} />}
          {isReviewer && killSwitch?.agent !== name && <StopAgentButton agent={name} />}
        </>
      }
    >
      <Tools agent={agent} />
      {keys.length > 0 ? <KeyList keys={keys} /> : <footer>It needs a key before it can connect.</footer>}
    </Card>
  );
}
