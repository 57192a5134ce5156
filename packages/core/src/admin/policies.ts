import { RequestError } from "../model/errors.ts";
import { requireKnownFields } from "../model/known-keys.ts";
import { locateRuleInFiles } from "../policy/loading/locate-rule.ts";
import { readPolicyTexts } from "../state/policy-history.ts";
import type { Admin } from "./admin.ts";
import type { AdminContext } from "./context.ts";

export function createPolicyMethods({ transact }: AdminContext): Pick<Admin, "policy"> {
  return {
    async policy(digest, query = {}) {
      requireKnownFields("A policy query", query, ["path"]);
      if (typeof digest !== "string" || digest === "")
        throw new RequestError("invalid", "`digest` must be a string from an event's `policy`.");
      const files = await transact((tx) => readPolicyTexts(tx, digest));
      return files && { digest, files, place: query.path ? locateRuleInFiles(files, query.path) : undefined };
    },
  };
}
