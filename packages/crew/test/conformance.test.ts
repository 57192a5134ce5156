import { describeAdapter } from "@checkrein/testing/adapter";
import { tool } from "@langchain/core/tools";
import { governTeam, governTools } from "../src/index.ts";
import { createAgent, createCall, createScriptedModel, createTask, createTeam } from "./helpers.ts";

const toLangChainTool = ({ handler, ...fields }) => tool(handler, fields);
const toPlainTool = ({ handler, ...fields }) => ({ ...fields, invoke: handler });

const UNSUPPORTED = {
  "parallel calls": "an agent makes one call in a response; team.test.ts has parallel tasks",
  pause: "Kaiban cannot pause for one call",
  summarization: "Kaiban never compacts a task's history",
  "result clearing": "Kaiban never compacts a task's history",
  "provider tools": "Kaiban sends no tool definitions to a provider",
  "context user": "Kaiban has no context object; the user is an option",
};
const NO_AGENT = "Kaiban responds to an unknown tool itself, and only governTeam has the agent";

for (const [name, defineTool, without] of [
  ["governTools", toPlainTool, { ...UNSUPPORTED, "invalid calls": NO_AGENT, "unknown tool loops": NO_AGENT }],
  ["governTeam", toLangChainTool, UNSUPPORTED],
]) {
  describeAdapter({
    name,
    without,
    async run({
      guard,
      tools,
      steps,
      identity,
      governTwice,
      secondGuard,
      subAgentTask,
      signal,
      earlierExchange,
    }) {
      const { input, ...caller } = identity ?? {};

      const earlierTasks = [];
      if (earlierExchange) {
        const greeter = createAgent(
          "Greeter",
          await createScriptedModel({ finalAnswer: earlierExchange.modelText }),
          [],
        );
        earlierTasks.push(createTask(greeter, earlierExchange.userText));
      }

      function createGovernedTeam(model, plainTools, description) {
        const usesGovernTools = name === "governTools" || governTwice;
        const roleTools = usesGovernTools
          ? governTools(plainTools, guard, { ...caller, team: () => team })
          : plainTools;
        const agent = createAgent("Clerk", model, roleTools);
        const tasks = subAgentTask && description === subAgentTask ? [] : earlierTasks;
        const team = createTeam(
          [...tasks.map((task) => task.agent), agent],
          [...tasks, createTask(agent, description)],
        );
        const options = { ...caller, roles: { Clerk: "support" } };
        if (name === "governTeam" || governTwice) governTeam(team, guard, options);
        return secondGuard ? governTeam(team, secondGuard, options) : team;
      }

      const calls = steps.flat();
      const model = await createScriptedModel(...calls.map(({ tool, args }) => createCall(tool, args)));
      let team = createGovernedTeam(model, tools.map(defineTool), subAgentTask ?? input);
      if (subAgentTask) {
        const subTeam = team;
        const delegate = {
          name: "delegate",
          description: "Delegates.",
          invoke: async () => (await subTeam.start()).status,
        };
        team = createGovernedTeam(await createScriptedModel(createCall("delegate", {})), [delegate], input);
      }
      signal?.addEventListener("abort", () => team.stop());

      const { status } = await team.start();
      const resultTexts = model.getResultTexts();
      return {
        toolResults: calls.map((_, index) => resultTexts.slice(index, index + 1)),
        finished: status === "FINISHED",
      };
    },
  });
}
