import type { KillScope, KillSwitch } from "@checkrein/core";
import { OctagonX } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { queries } from "../api/queries.ts";
import { postJson } from "../api/request.ts";
import { useSession, useUnrestrictedQuery } from "../shell/session.ts";
import { Action } from "../ui/dialog.tsx";
import { Input, NoteInput, Select } from "../ui/fields.tsx";
import { Notice } from "../ui/states.tsx";
import { Text } from "../ui/text.tsx";
import { Time } from "../ui/time.tsx";
import { listToolNames } from "./tools.tsx";

const SCOPES = { everything: "Everything", tool: "One tool, for every agent", user: "One user" };
const KILL_EFFECT_TEXT =
  "New calls are blocked and pending approvals are voided, until an admin lifts the switch.";

/** A session with tenants has no Agents page, so it stops an agent here. */
const TENANT_SCOPES = { ...SCOPES, everything: "All of the tenant’s calls", agent: "One agent" };

function describeScope({ tenant, ...selector }: KillScope): string {
  if (tenant === undefined) return describeSelector(selector);
  const { agent, user, tool } = selector;
  return (agent ?? user ?? tool) === undefined
    ? `The tenant ${tenant}`
    : `${describeSelector(selector)} in the tenant ${tenant}`;
}

function describeSelector({ agent, user, tool }: KillScope): string {
  if (agent !== undefined) return `The agent ${agent}`;
  if (user !== undefined) return `The user ${user}`;
  return tool === undefined ? "Everything" : `The tool ${tool}`;
}

export function KillSwitchNotice({ killSwitch }: { killSwitch: KillSwitch }): ReactNode {
  const { tenant, agent, user, tool, by, note, time, warning } = killSwitch;
  const subject = <Text>{describeScope(killSwitch)}</Text>;
  const liftButton = useSession().isAdmin && (
    <Action
      label="Lift"
      title="Lift the kill switch"
      confirm="Lift the switch"
      run={(field) => postJson<"resume">("/v1/resume", { tenant, agent, user, tool, note: field("note") })}
    >
      <p>{subject} will be governed by the policy again.</p>
      <NoteInput />
    </Action>
  );
  return (
    <Notice tone="bad" action={liftButton}>
      {warning ? (
        <>
          <strong>A kill switch has stopped nothing.</strong> <Text>{warning}</Text>
        </>
      ) : (
        <strong>{subject} is stopped.</strong>
      )}{" "}
      Set by <Text>{by}</Text> at <Time at={time} />
      <Text>{note ? `: “${note}”` : "."}</Text>
    </Notice>
  );
}

export function StopAgentButton({ agent }: { agent: string }): ReactNode {
  return (
    <Action
      label={
        <>
          <OctagonX /> Stop
        </>
      }
      className="danger"
      title={`Stop ${agent}`}
      confirm="Stop the agent"
      dangerous
      run={(field) => postJson<"kill">("/v1/kill", { agent, note: field("note") })}
    >
      <p>{KILL_EFFECT_TEXT}</p>
      <NoteInput />
    </Action>
  );
}

export function KillSwitchButton(): ReactNode {
  const [scope, setScope] = useState("everything");
  const { tenants } = useSession();
  const [tenant, setTenant] = useState(tenants?.[0] ?? "");
  const listId = useId();
  const toolNames = listToolNames(useUnrestrictedQuery(queries.agents).data?.agents ?? []);
  // A blank name is sent, and the gateway rejects it. An omitted name would stop all calls.
  const createScope = (name = ""): KillScope => (scope === "everything" ? {} : { [scope]: name });
  return (
    <Action
      label={
        <>
          <OctagonX /> Kill switch
        </>
      }
      className="danger"
      title="Set a kill switch"
      confirm={scope !== "everything" ? `Stop the ${scope}` : tenant ? "Stop the tenant" : "Stop everything"}
      dangerous
      run={(field) =>
        postJson<"kill">("/v1/kill", {
          ...createScope(field("name")),
          tenant: tenant || undefined,
          note: field("note"),
        })
      }
    >
      <p>{KILL_EFFECT_TEXT}</p>
      <Select
        label="What to stop"
        options={tenants ? TENANT_SCOPES : SCOPES}
        value={scope}
        onChange={({ target }) => setScope(target.value)}
      />
      {scope !== "everything" && (
        <Input
          label={`The ${scope}’s exact name`}
          name="name"
          list={scope === "tool" ? listId : undefined}
          required
        />
      )}
      {tenants ? (
        <Select
          label="Tenant"
          options={Object.fromEntries(tenants.map((name) => [name, name]))}
          value={tenant}
          onChange={({ target }) => setTenant(target.value)}
        />
      ) : (
        <Input
          label="Tenant"
          placeholder="Optional"
          hint="Only this tenant’s calls are stopped. The id must match exactly."
          value={tenant}
          onChange={({ target }) => setTenant(target.value)}
        />
      )}
      <datalist id={listId}>
        {toolNames.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <NoteInput />
    </Action>
  );
}
