// Each of features.ts through each store, the gateway and the frameworks, beside the same call without its rule.
import { join } from "node:path";
import { connectAdmin, connectGuard, connectKeys } from "@checkrein/client";
import {
  type Admin,
  createAdmin,
  createGuard,
  definePolicy,
  type Guard,
  memoryStore,
  type Store,
} from "@checkrein/core";
import { enableSql } from "@checkrein/sql";
import { postgresStore } from "@checkrein/store-postgres";
import { sqliteStore } from "@checkrein/store-sqlite";
import { isPostgresMissing, startPostgres } from "@checkrein/testing/postgres";
import * as z from "zod";
import { type Feature, type FeatureInput, REVIEWER_ROLES, VARIABLES, WORKLOADS } from "../features.ts";
import { type AgentRunner, type RunContext, setUpFramework } from "../frameworks/runs.ts";
import { type Gateway, setUpGateway } from "../gateway.ts";
import { createCaseSampler, expectResult, measureMedians, type Schedule } from "../measure.ts";
import { formatCount, type Row, type Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import { createDefinition, ONE_LONG_TURN, type Rules } from "../workload.ts";

const UNCHECKED_TOOL = "unchecked";
const FEATURES: Record<string, Feature> = Object.assign({}, ...WORKLOADS.map(({ features }) => features));
const TOOLS: Record<string, Rules> = {
  [UNCHECKED_TOOL]: {},
  ...Object.fromEntries(Object.entries(FEATURES).map(([name, { rules }]) => [name, rules])),
};
const INPUT_COUNT = 64;
const schema = z.object({ order_id: z.string(), value: z.union([z.string(), z.array(z.string())]) });

/** By title: the module in `frameworks/`, and its entry. */
const FRAMEWORKS = {
  LangGraph: ["langgraph", "governToolNode"],
  "OpenAI Agents": ["openai-agents", "governTools"],
  "AI SDK": ["ai-sdk", "governTools"],
  "Anthropic's tool runner": ["claude", "governTools"],
  "An MCP server": ["mcp", "governServer"],
} as const;

type SetUp = (context: RunContext) => AgentRunner | Promise<AgentRunner>;
/** Makes one call in a new conversation of a tenant, with any approvals that it needs, and returns whether its handler ran. */
type Caller = (tool: string, input: FeatureInput) => Promise<boolean>;

const setUpGuard: SetUp =
  ({ guard, handler }) =>
  async ({ tool, args }) =>
    guard?.run({ tool, args }, handler);

/** A guard that defers approvals, and an `Admin` for each of `REVIEWER_ROLES`. */
interface Deployment {
  guard: Guard;
  reviewers: Admin[];
}

async function createCaller({ guard, reviewers }: Deployment, setUp: SetUp): Promise<Caller> {
  let runCount = 0;
  let serial = 0;
  let nextResult: string | undefined;
  const handler = (): string => `Result ${++runCount}${nextResult ?? ""}`;
  const runAgent = await setUp({ names: Object.keys(TOOLS), schema, handler, guard });
  return async (tool, { value, input, result }) => {
    const previousCount = runCount;
    const identity = { tenant: "acme", user: "customer-17", conversation: `ticket-${++serial}`, input };
    const call = { tool, args: { order_id: "O-1001", value }, user: identity.user };
    const runTurn = (): Promise<unknown> => guard.turn(identity, () => runAgent(call, serial));
    nextResult = result;
    await runTurn();
    const reviewerCount = FEATURES[tool]?.reviewerCount;
    if (reviewerCount && (await approvePendingCall(reviewers.slice(0, reviewerCount)))) {
      expectResult(runCount, previousCount);
      await runTurn();
    }
    return runCount === previousCount + 1;
  };
}

/** Returns false if no call is pending. */
async function approvePendingCall(reviewers: Admin[]): Promise<boolean> {
  const [pending] = (await reviewers[0]?.approvals()) ?? [];
  if (!pending) return false;
  for (const [index, reviewer] of reviewers.entries()) {
    const role = REVIEWER_ROLES[index] as string;
    await reviewer.approve(pending.id, { by: role, roles: [role] });
  }
  return true;
}

async function measureFeatures(call: Caller, schedule: Schedule): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { sizes, units, createInput, features } of WORKLOADS) {
    for (const [tool, { violation }] of Object.entries(features))
      if (violation) expectResult(await call(tool, { ...createInput(1), value: violation }), false);
    for (const size of sizes) {
      const cases = Array.from({ length: INPUT_COUNT }, () => ({ expected: true, ...createInput(size) }));
      const samplers = [UNCHECKED_TOOL, ...Object.keys(features)].map(
        (tool) => [tool, createCaseSampler(cases, (input) => call(tool, input))] as const,
      );
      const times = await measureMedians(Object.fromEntries(samplers), schedule);
      for (const [tool, { title }] of Object.entries(features)) {
        rows.push({
          label: `${title}, ${formatCount(size)} ${units[size === 1 ? 0 : 1]}`,
          ours: times[tool] as number,
          baseline: ["A tool without the rule", times[UNCHECKED_TOOL]],
        });
      }
    }
  }
  return rows;
}

async function connectDeployment({ url, agentKey, adminKey }: Gateway): Promise<Deployment> {
  const keys = connectKeys({ url, key: adminKey });
  const reviewers = REVIEWER_ROLES.map(async (role) => {
    const { key } = await keys.create({ kind: "reviewer", name: role, roles: [role] });
    return connectAdmin({ url, key });
  });
  const guard = await connectGuard({ url, key: agentKey, approver: "defer" });
  return { guard, reviewers: await Promise.all(reviewers) };
}

export default async function* ({ getSchedule, tempDirectory }: Settings): AsyncGenerator<Table> {
  await enableSql();
  const definition = { variables: VARIABLES, ...createDefinition(TOOLS, ONE_LONG_TURN) };
  const policy = definePolicy(definition);
  async function measure(title: string, deployment: Deployment, setUp = setUpGuard): Promise<Table> {
    // The first table also warms up the code that the others share.
    const schedule = getSchedule(title === "In memory" ? 13 : 5, 25);
    const rows = await measureFeatures(await createCaller(deployment, setUp), schedule);
    await deployment.guard.close();
    return { title, rows };
  }
  async function measureStore(title: string, store: Store, setUp?: SetUp): Promise<Table> {
    const guard = createGuard({ policy, store, approver: "defer" });
    const reviewers = REVIEWER_ROLES.map(() => createAdmin({ store }));
    return measure(title, { guard, reviewers }, setUp).finally(() => store.close());
  }

  yield await measureStore("In memory", memoryStore());
  yield await measureStore("SQLite", await sqliteStore(join(tempDirectory, "features.db")));
  if (isPostgresMissing()) yield { title: "PostgreSQL", rows: [{ label: "", skipped: "not installed" }] };
  else {
    const { createDatabase, close } = await startPostgres();
    yield await measureStore("PostgreSQL", await postgresStore(await createDatabase())).finally(close);
  }

  const gateway = await setUpGateway(definition, join(tempDirectory, "gateway.db"));
  yield await connectDeployment(gateway)
    .then((deployment) => measure("The gateway", deployment))
    .finally(() => gateway.stop());

  for (const [title, [module, entry]] of Object.entries(FRAMEWORKS))
    yield await measureStore(title, memoryStore(), (context) => setUpFramework(module, context, entry));
}
