import type { AuditEvent } from "@checkrein/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { PropertyList, Section } from "../ui/page.tsx";
import { Text } from "../ui/text.tsx";
import { getEventsPath } from "./filters.ts";

type CallerFields = Pick<AuditEvent, "agent" | "tenant" | "user" | "conversation" | "channel">;

/** A call's identity, with each id linked to its events. */
export function Caller({ of, more }: { of: CallerFields; more?: Record<string, ReactNode> }): ReactNode {
  const renderLink = (name: "agent" | "tenant" | "user" | "conversation"): ReactNode =>
    of[name] && (
      <Link href={getEventsPath({ tenant: name === "agent" ? undefined : of.tenant, [name]: of[name] })}>
        <Text>{of[name]}</Text>
      </Link>
    );
  return (
    <PropertyList
      of={{
        Agent: renderLink("agent"),
        Tenant: renderLink("tenant"),
        User: renderLink("user"),
        Conversation: renderLink("conversation"),
        Channel: of.channel && <Text>{of.channel}</Text>,
        ...more,
      }}
    />
  );
}

export function UserRequest({ input }: { input: string | undefined }): ReactNode {
  return (
    input && (
      <Section title="The user’s request">
        <blockquote>
          <Text>{input}</Text>
        </blockquote>
      </Section>
    )
  );
}
