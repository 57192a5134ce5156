// Options that several operator commands share.
import { userInfo } from "node:os";
import type { Attribution } from "@checkrein/core";
import type { OptionSpec, OptionSpecs, OptionValues } from "../runtime/command.ts";
import { parseTimestamp } from "./time.ts";

export const attributionOptions = {
  note: { value: "TEXT", help: "the reason, for the audit log" },
  by: { value: "NAME", env: "CHECKREIN_BY", help: "the name to record; by default your login name" },
} as const satisfies OptionSpecs;

export function readAttribution({ by, note }: Partial<OptionValues<typeof attributionOptions>>): Attribution {
  return { by: by ?? getLoginName(), note };
}

function getLoginName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no name, and must still reach the kill switch.
    return `uid ${process.getuid?.()}`;
  }
}

export const timeRangeOptions = {
  since: {
    value: "TIME",
    parse: parseTimestamp,
    help: "from this time: 2h, 7d, 2027-01-04 or 2027-01-04T09:00Z",
  },
  until: { value: "TIME", parse: parseTimestamp, help: "up to this time" },
} as const satisfies OptionSpecs;

export const agentFilter = { value: "NAME", help: "only this agent" } as const satisfies OptionSpec;
export const tenantFilter = { value: "ID", help: "only this tenant" } as const satisfies OptionSpec;

export function parseInteger(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new Error(`"${text}" is not a non-negative integer. Use digits only.`);
  return Number(text);
}
