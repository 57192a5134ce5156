import type { AnswerOf, BodyOf, KeyKind } from "@checkrein/gateway/api";
import { useMutation } from "@tanstack/react-query";
import { Check, Copy, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { getGatewayTime, postJson } from "../api/request.ts";
import { DAY } from "../format.ts";
import { useSession } from "../shell/session.ts";
import { Action, closeDialog } from "../ui/dialog.tsx";
import { Input, Select } from "../ui/fields.tsx";
import { Notice } from "../ui/states.tsx";

const KINDS = {
  viewer: "Viewer: reads events, approvals and the policy",
  reviewer: "Reviewer: also answers approvals and stops agents",
  admin: "Admin: also lifts kill switches and manages keys",
};

const LIFETIMES = {
  "": "Never",
  "1d": "In 1 day",
  "30d": "In 30 days",
  "90d": "In 90 days",
  "365d": "In 1 year",
};

const getExpiry = (lifetime: string | undefined): number | undefined =>
  lifetime === undefined ? undefined : getGatewayTime() + Number.parseInt(lifetime, 10) * DAY;

interface NewKeyProps {
  title: string;
  className?: string;
  request: (field: (name: string) => string | undefined) => BodyOf<"createKey">;
  children: ReactNode;
}

const parseList = (text = ""): string[] => text.split(",").flatMap((item) => item.trim() || []);
/** Only an empty field means every tenant. The gateway rejects an empty list, as from a lone comma. */
const parseTenants = (text: string | undefined): string[] | undefined => (text ? parseList(text) : undefined);

function NewKey({ request, children, ...props }: NewKeyProps): ReactNode {
  const { tenants } = useSession();
  return (
    <Action<AnswerOf<"createKey">>
      {...props}
      label={
        <>
          <Plus /> New key
        </>
      }
      confirm="Create the key"
      run={(field) =>
        postJson<"createKey">("/v1/keys", {
          ...request(field),
          tenants: parseTenants(field("tenants")),
          expiresAt: getExpiry(field("lifetime")),
        })
      }
      result={({ key }) => <Secret secret={key} />}
    >
      {children}
      <Input
        label="Tenants"
        name="tenants"
        placeholder={tenants ? undefined : "All"}
        defaultValue={tenants?.join(", ")}
        required={tenants !== undefined}
        hint="Comma-separated. The key can access only these tenants’ calls, and cannot read the policy."
      />
      <Select label="Expires" name="lifetime" options={LIFETIMES} />
    </Action>
  );
}

export function NewAgentKey({ agent }: { agent: string }): ReactNode {
  return (
    <NewKey
      title={`A key for ${agent}`}
      request={(field) => ({ kind: "agent", agents: [agent], name: field("name") })}
    >
      <p>It can check this agent’s calls. It cannot approve them or read the log.</p>
      <Input
        label="Name"
        name="name"
        placeholder={agent}
        hint="To distinguish it from the agent’s other keys."
      />
    </NewKey>
  );
}

export function NewPersonKey({ defaultKind }: { defaultKind: KeyKind }): ReactNode {
  return (
    <NewKey
      title="A key for a person"
      className="primary"
      request={(field) => ({
        kind: field("kind") as KeyKind,
        name: field("name"),
        subject: field("subject"),
        roles: parseList(field("roles")),
      })}
    >
      <PersonFields defaultKind={defaultKind} />
    </NewKey>
  );
}

/** Mounted with the dialog, so each new key starts from `defaultKind`. */
function PersonFields({ defaultKind }: { defaultKind: KeyKind }): ReactNode {
  const [kind, setKind] = useState<string>(defaultKind);
  return (
    <>
      <Input label="Name" name="name" hint="It is recorded with everything that they do." required />
      <Input
        label="Subject"
        name="subject"
        placeholder="The same as the name"
        hint="Their stable id, which a policy reads as approver.id. Keys with one subject are one person."
      />
      <Select
        label="Access"
        name="kind"
        options={KINDS}
        value={kind}
        onChange={({ target }) => setKind(target.value)}
      />
      {kind !== "viewer" && (
        <Input
          label="Roles"
          name="roles"
          placeholder="Optional"
          hint="Comma-separated. A policy reads them as approver.roles."
        />
      )}
    </>
  );
}

function Secret({ secret }: { secret: string }): ReactNode {
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(secret) });
  return (
    <>
      <Notice tone="warn">Copy it now. The gateway keeps only its hash, so it cannot be shown again.</Notice>
      <Input
        label="The key"
        className="secret"
        value={secret}
        hint={copy.isError && "This browser will not copy it for you. Select it and copy it yourself."}
        readOnly
        autoFocus
        onFocus={({ target }) => target.select()}
      />
      <div className="actions end">
        <button type="button" className="button" onClick={() => copy.mutate()}>
          {copy.isSuccess ? <Check /> : <Copy />}
          {copy.isSuccess ? "Copied" : "Copy"}
        </button>
        {/* The second click of a double click on the submit button can land here. */}
        <button
          type="button"
          className="button primary"
          onClick={(event) => event.detail < 2 && closeDialog(event)}
        >
          Done
        </button>
      </div>
    </>
  );
}
