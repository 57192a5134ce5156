import { expect, test } from "vitest";
import { AsyncVariable, getCurrentIdentity, runOutsideScope } from "../../src/guard/scope.ts";
import { createGuard, definePolicy } from "../../src/index.ts";

const policy = definePolicy({
  version: 1,
  agents: { assistant: { declared_tools: { delegate: {}, search: {} } } },
});
const alice = { user: "alice", input: "Second", userMessages: ["First", "Second"] };
const readIdentity = async (guard, fields = {}) =>
  (await guard.preCheck({ tool: "search", args: {}, ...fields })).identity;

test("a call inherits userMessages from its turn, unless it is for another user", async () => {
  const guard = createGuard({ policy });
  await guard.turn(alice, async () => {
    expect(await readIdentity(guard)).toMatchObject({ ...alice, inputFromModel: undefined });
    expect((await readIdentity(guard, { user: "bob" })).userMessages).toBeUndefined();
  });
});

test.each([["text"], [[1]], [[{ role: "user" }]], [new Array(1)]])(
  "userMessages of %j blocks the call",
  async (userMessages) => {
    expect(await createGuard({ policy }).preCheck({ tool: "search", args: {}, userMessages })).toMatchObject({
      rule: "invalid_call",
      reason: expect.stringContaining("userMessages is not an array of strings"),
    });
  },
);

test("messages that first appear inside a handler are not the user's, at any depth", async () => {
  const guard = createGuard({ policy });
  const task = { input: "Task", userMessages: ["Task"] };
  const { result } = await guard.run({ tool: "delegate", args: {}, ...alice }, async () => [
    await readIdentity(guard, task),
    await guard.turn(task, () => guard.turn(task, getCurrentIdentity)),
    await readIdentity(guard),
  ]);
  const expected = { input: "Task", inputFromModel: true, userMessages: alice.userMessages };
  expect(result).toMatchObject([expected, expected, { ...alice, inputFromModel: undefined }]);
});

test("an AsyncVariable does not start a turn, or change the enclosing one", async () => {
  const guard = createGuard({ policy });
  const variable = new AsyncVariable();
  expect(variable.run("outer", getCurrentIdentity)).toBeUndefined();
  await guard.turn({ ...alice, turn: "turn-1" }, async () => {
    expect(await variable.run("inner", () => readIdentity(guard))).toMatchObject({
      ...alice,
      turn: "turn-1",
    });
    expect(variable.get()).toBeUndefined();
  });
});

test("an AsyncVariable keeps its value in a turn, in a handler, and beside another variable", async () => {
  const guard = createGuard({ policy });
  const [first, second] = [new AsyncVariable(), new AsyncVariable()];
  const readValues = () => [first.get(), second.get()];
  const handler = async () => {
    await Promise.resolve();
    return [readValues(), first.run(3, readValues), runOutsideScope(readValues)];
  };
  const { result } = await first.run(1, () =>
    guard.turn(alice, () => second.run(2, () => guard.run({ tool: "search", args: {} }, handler))),
  );
  expect(result).toEqual([
    [1, 2],
    [3, 2],
    [1, 2],
  ]);
});

test("a turn inside an AsyncVariable inside a handler is still a sub-agent's", async () => {
  const guard = createGuard({ policy });
  const runSubAgent = () => guard.turn({ input: "Task" }, () => readIdentity(guard));
  const { result } = await guard.turn(alice, () =>
    guard.run({ tool: "delegate", args: {} }, () => new AsyncVariable().run(1, runSubAgent)),
  );
  expect(result).toMatchObject({ input: "Task", inputFromModel: true, userMessages: alice.userMessages });
});
