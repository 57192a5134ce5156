import { RequestError } from "@checkrein/core";
import { createKey, listKeys, revokeKey } from "../access/keys.ts";
import { revokeSessions, revokeSignInLinks } from "../access/sessions.ts";
import type { KeyInfo, Principal } from "../api/records.ts";
import { isWithinTenants } from "../http/tenant-scope.ts";
import { createAttribution } from "./attribution.ts";
import type { Handlers, Services } from "./services.ts";

type AccessHandlers = Pick<
  Handlers,
  "keys" | "createKey" | "revokeKey" | "revokeSignInLinks" | "revokeSessions"
>;

export function createAccessHandlers({ store, authenticator }: Services): AccessHandlers {
  const listManagedKeys = async (principal: Principal): Promise<KeyInfo[]> =>
    (await listKeys(store)).filter((key) => isWithinTenants(principal, key));

  return {
    keys: async ({ principal }) => ({ keys: await listManagedKeys(principal) }),
    createKey({ principal, body }) {
      if (isWithinTenants(principal, body)) return createKey(store, { ...body, by: principal.name });
      throw new RequestError(
        "forbidden",
        `\`tenants\` must list only your tenants: ${principal.tenants?.join(", ")}.`,
      );
    },
    async revokeKey({ principal, id, body }) {
      if (principal.tenants && !(await listManagedKeys(principal)).some((key) => key.id === id))
        throw new RequestError("not_found", "There is no key with that id.");
      const info = await revokeKey(store, id, createAttribution(principal, body));
      authenticator.clearCache();
      return info;
    },
    revokeSignInLinks: ({ principal, body }) => revokeSignInLinks(store, createAttribution(principal, body)),
    async revokeSessions({ principal, body }) {
      await revokeSessions(store, body.subject, createAttribution(principal, body));
      return {};
    },
  };
}
