import { createAdmin, createGuard, definePolicy, memoryStore } from "@checkrein/core";

export function createFixture(declared_tools, { agents, ...options } = {}) {
  const store = options.store ?? memoryStore();
  const policy = definePolicy({ version: 1, agents: { main: { declared_tools }, ...agents } });
  const admin = createAdmin({ store });
  const guard = createGuard({ policy, agent: "main", store, ...options });
  const getLog = async () =>
    (await admin.events()).map(({ type, tool, rule, outcome, verdict }) =>
      [type, tool, rule ?? outcome ?? verdict].join(" "),
    );
  return { guard, admin, getLog };
}
