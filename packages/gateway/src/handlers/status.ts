import { type JsonObject, RequestError, type RuleLocation } from "@checkrein/core";
import { findDenyingRule, locateNearestRule, summarizeTool } from "@checkrein/core/internal/engine";
import { isActiveKey, listKeys } from "../access/keys.ts";
import { createOpenApiDocument } from "../api/openapi.ts";
import type { Handlers, Services } from "./services.ts";

type StatusHandlers = Pick<Handlers, "health" | "metrics" | "openapi" | "policy" | "storedPolicy" | "agents">;

export function createStatusHandlers({ store, livePolicy, metrics }: Services): StatusHandlers {
  let document: Record<string, unknown> | undefined;
  function locateActiveRule(path: string | undefined): RuleLocation | undefined {
    const { policy } = livePolicy.runtime;
    return path
      ? locateNearestRule(policy.definition, (segments) => policy.locate(segments), path)
      : undefined;
  }
  return {
    async health() {
      await store.transact((tx) => tx.get("gateway/health"));
      return { status: "ok", policy: livePolicy.info.error ? "stale" : "current" };
    },
    metrics({ reply }) {
      reply.type(metrics.registry.contentType);
      return metrics.registry.metrics();
    },
    openapi() {
      document ??= createOpenApiDocument();
      return document;
    },
    policy({ query: { path } }) {
      const place = locateActiveRule(path);
      return { ...livePolicy.info, line: place?.file === livePolicy.info.file ? place?.line : undefined };
    },
    async storedPolicy({ id: digest, query }) {
      const { info } = livePolicy;
      const place = locateActiveRule(query.path);
      // The active policy is parsed already.
      if (digest === info.digest && place?.line && place.path === query.path)
        return { digest, files: info.files, place };
      const policy = await livePolicy.runtime.getAdmin().policy(digest, query);
      if (policy) return policy;
      throw new RequestError("not_found", `There is no policy with the digest ${digest}.`);
    },
    async agents() {
      const { policy } = livePolicy.runtime;
      const [keys, allSwitches] = await Promise.all([
        listKeys(store),
        livePolicy.runtime.getAdmin().killSwitches(),
      ]);
      const switches = allSwitches.filter(({ tenant }) => tenant === undefined);
      const globalSwitch = switches.find(({ agent, user, tool }) => (agent ?? user ?? tool) === undefined);
      const agents = Object.entries(policy.definition.agents).map(([name, agent]) => ({
        name,
        mode: agent.mode,
        tools: Object.entries(agent.declared_tools).map(([tool, rules]) => ({
          name: tool,
          risk: summarizeTool(policy, name, { name: tool }, {}).risk,
          rules: rules as JsonObject,
          place: policy.locate(["agents", name, "declared_tools", tool]),
          deniedBy: findDenyingRule(policy, name, tool),
        })),
        deniedTools: policy.definition.deny_tools ?? [],
        everyTool: agent.every_tool as JsonObject | undefined,
        keys: keys.filter((key) => isActiveKey(key) && key.agents.includes(name)),
        killSwitch: switches.find((killSwitch) => killSwitch.agent === name) ?? globalSwitch,
      }));
      return { agents };
    },
  };
}
