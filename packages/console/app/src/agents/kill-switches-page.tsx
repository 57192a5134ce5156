import { useQuery } from "@tanstack/react-query";
import { OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import { queries } from "../api/queries.ts";
import { useSession } from "../shell/session.ts";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { KillSwitchButton } from "./kill-switch.tsx";

/** Replaces the Agents page for a session with tenants, which may not read the policy. The banners list the switches. */
export function KillSwitchesPage(): ReactNode {
  const query = useQuery(queries.killSwitches);
  return (
    <Page
      title="Kill switches"
      description="Stop a tenant’s calls: all of them, or those of one agent, tool or user."
      actions={useSession().isReviewer && <KillSwitchButton />}
    >
      <Loaded query={query}>
        {({ killSwitches }) =>
          killSwitches.length === 0 && (
            <div className="card">
              <Empty icon={OctagonX} title="No kill switch is on for your tenants" />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
