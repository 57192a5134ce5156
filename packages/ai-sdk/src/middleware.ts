import type { Guard, Identity } from "@checkrein/core";
import { outcomeText, parseArguments } from "@checkrein/core/adapter";
import { IDENTITY_FIELDS, requireGuard, requireKnownOptions } from "@checkrein/core/internal";
import type { LanguageModelMiddleware } from "ai";
import type { Messages } from "./history.ts";
import { getUserIdentity } from "./identity.ts";
import { linkPrompt, registerListener } from "./listener.ts";

type Generation = Parameters<NonNullable<LanguageModelMiddleware["wrapGenerate"]>>[0];
type Prompt = Generation["params"]["prompt"];
type Content = Awaited<ReturnType<Generation["doGenerate"]>>["content"][number];
type Stream = Awaited<ReturnType<Generation["doStream"]>>["stream"];
type Chunk = Stream extends ReadableStream<infer Part> ? Part : never;

/**
 * For `wrapLanguageModel`. It evaluates each provider-executed call, records that the call had already run,
 * and redacts or withholds its result before the SDK receives it.
 */
export function governMiddleware(guard: Guard, identity: Identity = {}): LanguageModelMiddleware {
  requireGuard(guard);
  requireKnownOptions("governMiddleware", identity, IDENTITY_FIELDS);
  registerListener();
  return {
    async wrapGenerate({ doGenerate, params }) {
      const checkPart = createPartChecker(guard, identity, params.prompt);
      const generated = await doGenerate();
      const content: Content[] = [];
      for (const part of generated.content) content.push(...(await checkPart(part)));
      const isChanged =
        content.length < generated.content.length ||
        content.some((part, index) => part !== generated.content[index]);
      // The provider's raw response body also contains the unchecked result.
      const response = isChanged ? { ...generated.response, body: undefined } : generated.response;
      return { ...generated, content, response };
    },
    async wrapStream({ doStream, params }) {
      const checkPart = createPartChecker(guard, identity, params.prompt);
      const streamed = await doStream();
      const checker = new TransformStream<Chunk, Chunk>({
        async transform(chunk, controller) {
          for (const checked of await checkPart(chunk)) controller.enqueue(checked);
        },
      });
      return { ...streamed, stream: streamed.stream.pipeThrough(checker) };
    },
  };
}

/** Creates a function that maps each part of one model response to the parts that may replace it. */
function createPartChecker(
  guard: Guard,
  baseIdentity: Identity,
  prompt: Prompt,
): <Part extends Content | Chunk>(part: Part) => Promise<Part[]> {
  linkPrompt(prompt);
  const identity = getUserIdentity(prompt as Messages, baseIdentity);
  // A deferred result belongs to a call of an earlier step.
  const inputsByCallId = new Map<string, unknown>();
  for (const { role, content } of prompt) {
    if (role !== "assistant") continue;
    for (const part of content)
      if (part.type === "tool-call") inputsByCallId.set(part.toolCallId, part.input);
  }

  return async (part) => {
    if (part.type === "tool-call") inputsByCallId.set(part.toolCallId, part.input);
    // A raw chunk duplicates the provider's payload, including results that have not been checked.
    if (part.type === "raw") return [];
    if (part.type !== "tool-result") return [part];
    if (part.preliminary) return [];
    const { args, invalid } = parseArguments(inputsByCallId.get(part.toolCallId));
    const completion = { result: part.result, failed: part.isError };
    const outcome = await guard.observe({ tool: part.toolName, args }, completion, { identity, invalid });
    if (outcome.verdict !== "allow") return [{ ...part, result: outcomeText(outcome), isError: true }];
    return [outcome.result === part.result ? part : { ...part, result: outcome.result }];
  };
}
