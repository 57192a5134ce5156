import { expect, it } from "vitest";
import { governTeam, governTools, SetupError } from "../src/index.ts";
import { createAgent, createFixture, createRefundCall, createScriptedModel, createTeam } from "./helpers.ts";

async function createTeamFixture() {
  const fixture = createFixture({ Clerk: { issue_refund: {} } });
  const model = await createScriptedModel(createRefundCall(5));
  const tool = fixture.createRefundTool();
  const agent = createAgent("Clerk", model, [tool]);
  return { ...fixture, model, tool, agent, team: createTeam([agent]) };
}

const removeMethod = (member) => [
  member,
  ({ agent }) => Object.assign(agent.agentInstance, { [member]: undefined }),
];

it.each([
  removeMethod("executeThinking"),
  removeMethod("determineActionType"),
  ["agentInstance.tools", ({ agent }) => Object.defineProperty(agent, "tools", { value: [] })],
  ["_call", ({ tool }) => Object.assign(tool, { _call: undefined })],
  ["subscribe", ({ team }) => Object.assign(team.getStore(), { subscribe: undefined })],
  ...["teamWorkflowStatus", "workflowLogs", "agents", "tasks"].map((member) => [
    member,
    ({ team }) => Object.assign(team.getStore().getState(), { [member]: undefined }),
  ]),
])("throws a SetupError that names %s when it is missing", async (member, removeMember) => {
  const fixture = await createTeamFixture();
  removeMember(fixture);
  const govern = () => governTeam(fixture.team, fixture.guard);
  expect(govern).toThrow(SetupError);
  expect(govern).toThrow(`\`${member}\``);
});

it("blocks a call when Kaiban has not logged its task", async () => {
  const { team, guard, agent, model, executedAmounts } = await createTeamFixture();
  agent.agentInstance.handleUsingToolStart = () => {};
  await governTeam(team, guard).start();
  expect(executedAmounts).toEqual([]);
  expect(model.getResultTexts()).toEqual([expect.stringContaining("did not run")]);
});

it("blocks a call when the `team` function returns no team", async () => {
  const { guard, tool, executedAmounts } = await createTeamFixture();
  const [governed] = governTools([tool], guard, { team: () => undefined });
  expect(await governed.invoke({ amount: 5 })).toContain("did not run");
  expect(executedAmounts).toEqual([]);
});
