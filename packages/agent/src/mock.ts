import { ModelError, type ModelProvider, type ModelRequest } from "./model.ts";

interface MockCall {
  tool: string;
  args?: unknown;
}

/** Text, a tool call, or several parallel calls. */
export type MockReply = string | MockCall | MockCall[];

export interface MockModel extends ModelProvider {
  /** The requests that it has received. */
  readonly requests: readonly ModelRequest[];
}

/** A model that needs no key. It returns the entries of `script` in order. A function entry receives the request. */
export function mockModel(
  script: readonly (MockReply | ((request: ModelRequest) => MockReply))[],
): MockModel {
  const requests: ModelRequest[] = [];
  return {
    requests,
    async complete(request) {
      const step = script[requests.length];
      requests.push(request);
      if (step === undefined)
        throw new ModelError(`The mock's script ended after ${script.length} responses.`);
      const reply = typeof step === "function" ? step(request) : step;
      if (typeof reply === "string") return { text: reply, toolCalls: [] };
      const toolCalls = [reply].flat().map(({ tool, args = {} }, index) => ({
        id: `call_${requests.length}_${index + 1}`,
        name: tool,
        arguments: JSON.stringify(args),
      }));
      return { text: "", toolCalls };
    },
  };
}
