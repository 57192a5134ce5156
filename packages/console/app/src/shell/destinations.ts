import { Bot, ChartColumn, Inbox, KeyRound, type LucideIcon, OctagonX, ScrollText } from "lucide-react";
import { useSession } from "./session.ts";

export interface Destination {
  path: string;
  name: string;
  Icon: LucideIcon;
  /** The key to press after G. */
  letter: string;
}

const COMMON_DESTINATIONS: Destination[] = [
  { path: "/", name: "Overview", Icon: ChartColumn, letter: "o" },
  { path: "/events", name: "Events", Icon: ScrollText, letter: "e" },
  { path: "/approvals", name: "Approvals", Icon: Inbox, letter: "a" },
  { path: "/agents", name: "Agents", Icon: Bot, letter: "n" },
];
const ADMIN_DESTINATIONS: Destination[] = [
  ...COMMON_DESTINATIONS,
  { path: "/keys", name: "Keys", Icon: KeyRound, letter: "y" },
];

export function useDestinations(): Destination[] {
  const { isAdmin, tenants } = useSession();
  return (isAdmin ? ADMIN_DESTINATIONS : COMMON_DESTINATIONS).map((destination) =>
    tenants && destination.path === "/agents"
      ? { ...destination, name: "Kill switches", Icon: OctagonX }
      : destination,
  );
}
