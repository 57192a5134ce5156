import { createAdmin, createGuard, definePolicy, memoryStore } from "../src/index.ts";

export const CARD = "4242 4242 4242 4242";
export const SECRET = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
export const START = Date.UTC(2027, 0, 4, 9);
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

export const WORKFLOWS = {
  order: { initial: "open", transitions: { open: ["paid", "cancelled"], paid: ["closed"] } },
};
export const transitionTo = (to) => ({ transition: { workflow: "order", key: "args.id", to } });
export const createBudgetRule = (max, more = {}) => ({
  limits: [{ name: "budget", sum: "amount", max, ...more }],
});

/** A policy whose one agent, `clerk`, declares these tools. */
export function createPolicy(tools, { clerk = {}, agents = {}, ...top } = {}) {
  const all = { clerk: { ...clerk, declared_tools: tools }, ...agents };
  return definePolicy({ version: 1, workflows: WORKFLOWS, ...top, agents: all });
}

/**
 * A guard and an admin on one store and one clock. `call` runs a tool as ana in conversation c1, and
 * `ran` lists the arguments that reached a handler.
 */
export function createFixture(tools, { policy: settings, store = memoryStore(), ...hooks } = {}) {
  const policy = createPolicy(tools, settings);
  const clock = { now: START };
  const now = () => clock.now;
  const guard = createGuard({ policy, agent: "clerk", store, now, ...hooks });
  const admin = createAdmin({ store, policy, now });
  const ran = [];
  function call(tool, args = {}, { handler = () => "done", options, ...fields } = {}) {
    const recordingHandler = (evaluatedArgs, permit) => {
      ran.push(evaluatedArgs);
      return handler(evaluatedArgs, permit);
    };
    return guard.run({ tool, args, user: "ana", conversation: "c1", ...fields }, recordingHandler, options);
  }
  return { guard, admin, store, clock, ran, call };
}

export const returns = (result) => ({ handler: () => result });
export const throws = (error = new Error("It broke.")) => ({ handler: () => Promise.reject(error) });

/** "allow", or the verdict and its rule, as in "block limits". */
export async function getVerdict(outcome) {
  const { verdict, rule } = await outcome;
  return rule ? `${verdict} ${rule}` : verdict;
}

/** A handler that stays in flight from `started` until `finish` is called. */
export function createSlowHandler() {
  const slow = {};
  const finished = new Promise((resolve) => Object.assign(slow, { finish: resolve }));
  slow.started = new Promise((resolve) => {
    slow.handler = () => {
      resolve();
      return finished;
    };
  });
  return slow;
}
