import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { KillSwitchNotice } from "../agents/kill-switch.tsx";
import { queries } from "../api/queries.ts";
import { VerificationBanner } from "../overview/integrity.tsx";
import { Notice } from "../ui/states.tsx";
import { useUnrestrictedQuery } from "./session.ts";

const MAX_SWITCH_BANNER_COUNT = 2;
const MODES = {
  block: undefined,
  warn: "The policy is in warn mode. Calls that break its rules are recorded, and still run.",
  off: "The policy is off. Calls run unchecked, and are not recorded. Only kill switches, redaction, and existing approvals and idempotency keys apply.",
};

/** Notices that apply to every page. */
export function Banners(): ReactNode {
  const { error } = useQuery(queries.pendingApprovals);
  const policy = useUnrestrictedQuery(queries.policy).data;
  const switches = useQuery(queries.killSwitches).data?.killSwitches ?? [];
  const onAgents = useLocation()[0] === "/agents";
  const mode = policy && MODES[policy.mode];
  const details = <Link href="/agents">See why</Link>;
  return (
    <>
      {error && <Notice tone="warn">{error.message} What you see may be out of date.</Notice>}
      <VerificationBanner />
      {mode && <Notice tone="warn">{mode}</Notice>}
      {policy?.error && !onAgents && (
        <Notice tone="warn" action={details}>
          The policy file does not load, so the last valid policy is still active.
        </Notice>
      )}
      {onAgents || switches.length <= MAX_SWITCH_BANNER_COUNT ? (
        switches.map((killSwitch) => (
          <KillSwitchNotice
            key={JSON.stringify([killSwitch.tenant, killSwitch.agent, killSwitch.user, killSwitch.tool])}
            killSwitch={killSwitch}
          />
        ))
      ) : (
        <Notice tone="bad" action={details}>
          {switches.length} kill switches are on.
        </Notice>
      )}
    </>
  );
}
