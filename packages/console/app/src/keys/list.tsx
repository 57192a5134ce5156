import type { KeyInfo } from "@checkrein/gateway/api";
import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { postJson } from "../api/request.ts";
import { formatTimestamp, toSentenceCase } from "../format.ts";
import { useSession } from "../shell/session.ts";
import { Action } from "../ui/dialog.tsx";
import { NoteInput } from "../ui/fields.tsx";
import { Badge, Notice } from "../ui/states.tsx";
import { Text } from "../ui/text.tsx";
import { isActiveAdminKey, isActiveKey } from "./status.ts";

export function KeyList({ keys }: { keys: KeyInfo[] }): ReactNode {
  const { tenants } = useSession();
  const adminKeys = keys.filter((key) => isActiveAdminKey(key, tenants));
  return (
    <ul className="keys" aria-label="Keys">
      {keys.map((info) => (
        <Key key={info.id} info={info} isLastAdmin={adminKeys.length === 1 && adminKeys[0] === info} />
      ))}
    </ul>
  );
}

function Key({ info, isLastAdmin }: { info: KeyInfo; isLastAdmin: boolean }): ReactNode {
  const { id, name, subject, kind, hint, roles, agents, createdAt, createdBy, revokedAt, expiresAt } = info;
  const session = useSession();
  const details = [
    subject !== undefined && subject !== name && `Subject: ${subject}`,
    info.tenants && `Tenants: ${info.tenants.join(", ")}`,
    roles.length > 0 && `Roles: ${roles.join(", ")}`,
    agents.length > 0 && agents.join(", ") !== name && `Acts as ${agents.join(", ")}`,
    `Created by ${createdBy}, ${formatTimestamp(createdAt)}`,
    revokedAt
      ? `Revoked ${formatTimestamp(revokedAt)}`
      : expiresAt && `${isActiveKey(info) ? "Expires" : "Expired"} ${formatTimestamp(expiresAt)}`,
  ];
  return (
    <li>
      <KeyRound />
      <div>
        <p>
          <strong>
            <Text>{name}</Text>
          </strong>
          <code className="muted">ckr_…{hint}</code>
          {kind !== "agent" && <Badge>{toSentenceCase(kind)}</Badge>}
          {id === session.id && <Badge tone="good">You</Badge>}
        </p>
        <small>
          <Text>{details.filter(Boolean).join(" · ")}</Text>
        </small>
      </div>
      {session.isAdmin && isActiveKey(info) && (
        <Action
          label="Revoke"
          className="quiet"
          title={`Revoke the key that ends in ${hint}`}
          confirm="Revoke the key"
          dangerous
          run={(field) => postJson<"revokeKey">(`/v1/keys/${id}/revoke`, { note: field("note") })}
        >
          <p>
            <Text>{name}</Text> will no longer be able to use it
            {kind !== "agent" && ", and its approvals of calls that have not run stop counting"}. This cannot
            be undone.
          </p>
          {id === session.id && (
            <Notice tone="warn">You signed in with this key, and will be signed out.</Notice>
          )}
          {isLastAdmin && (
            <Notice tone="warn">
              This is the last admin key. Create another first, or no key will be able to lift a kill switch
              or manage keys.
            </Notice>
          )}
          <NoteInput />
        </Action>
      )}
    </li>
  );
}
