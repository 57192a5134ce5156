import type { AuditEvent } from "@checkrein/core";
import type { ReactNode } from "react";
import { toSentenceCase } from "../format.ts";
import { Badge, type Tone } from "../ui/states.tsx";

const TONES: Record<string, Tone> = {
  allow: "good",
  approved: "good",
  edited: "good",
  block: "bad",
  rejected: "bad",
  kill: "bad",
  ask: "warn",
  withhold: "warn",
  warn: "warn",
};

/** Shows the verdict or, for a reviewer's or operator's event, the action. */
export function Verdict({ event }: { event: AuditEvent }): ReactNode {
  const label = event.warned ? "warn" : (event.verdict ?? event.action ?? event.type);
  return <Badge tone={TONES[label]}>{toSentenceCase(label)}</Badge>;
}
