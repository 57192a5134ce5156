// The local shell and apply_patch tools.
import type { Outcome } from "@checkrein/core";
import { appendGuidance, formatGuidance, isErrorOutcome, outcomeText } from "@checkrein/core/adapter";
import type {
  ApplyPatchOperation,
  ApplyPatchResult,
  ApplyPatchTool,
  Editor,
  EditorInvocationContext,
  Shell,
  ShellResult,
  ShellTool,
} from "@openai/agents";
import { type CallContext, CallInterceptor } from "../interceptor.ts";
import { createShellNotice } from "../output.ts";
import type { Binding } from "../registry.ts";
import { resolveRun } from "../run/realtime.ts";
import type { AnyContext, LocalCall } from "../types.ts";
import { readCallArguments } from "./arguments.ts";

type LocalTool = ShellTool | ApplyPatchTool;
type ApprovalHooks = Pick<LocalTool, "onApproval"> & {
  needsApproval(context: AnyContext, args: object): Promise<boolean>;
};

/** A shell or an editor receives its call's arguments object, but not the call's id. */
export const localCallIds = new WeakMap<object, string>();

/** The schemas only detect a misspelt argument in a rule. */
const SHELL_SCHEMA = { properties: { commands: {}, timeoutMs: {}, maxOutputLength: {} } };
const PATCH_SCHEMA = { properties: { type: {}, path: {}, diff: {}, moveTo: {} } };

export function governShell(inner: ShellTool & { shell: Shell }, binding: Binding): ShellTool {
  const interceptor = new CallInterceptor(binding, { name: inner.name, jsonSchema: SHELL_SCHEMA });
  const run: Shell["run"] = async (action) => {
    const outcome = await interceptor.executeCall(action, createContext(inner, action), async (args) => {
      const result = await inner.shell.run(args as typeof action);
      const statuses = (result.output ?? []).map(({ outcome }) => outcome);
      const failed = statuses.some((status) => status.type !== "exit" || status.exitCode !== 0);
      return { result, failed, unknown: statuses.some(({ type }) => type === "timeout") };
    });
    const result = getObjectResult<ShellResult>(outcome);
    if (!result) return { output: [createShellNotice(outcomeText(outcome))] };
    if (!outcome.guidance) return result;
    return { ...result, output: [...result.output, createShellNotice(formatGuidance(outcome.guidance))] };
  };
  return { ...inner, ...createApprovalHooks(inner, interceptor), shell: { run } } as ShellTool;
}

export function governApplyPatch(inner: ApplyPatchTool, binding: Binding): ApplyPatchTool {
  const interceptor = new CallInterceptor(binding, { name: inner.name, jsonSchema: PATCH_SCHEMA });
  async function applyPatch(
    operation: ApplyPatchOperation,
    editorContext?: EditorInvocationContext,
  ): Promise<ApplyPatchResult> {
    const context = createContext(inner, operation, editorContext?.runContext);
    const outcome = await interceptor.executeCall(operation, context, async (args) => {
      // A reviewer's edit may have changed the operation's type.
      const result = await callEditor(inner.editor, args as ApplyPatchOperation, editorContext);
      return { result: result ?? {}, failed: result?.status === "failed" };
    });
    const result = getObjectResult<ApplyPatchResult>(outcome);
    const output = result ? appendGuidance(result.output ?? "", outcome.guidance) : outcomeText(outcome);
    return { status: isErrorOutcome(outcome) ? "failed" : "completed", output };
  }
  const editor = { createFile: applyPatch, updateFile: applyPatch, deleteFile: applyPatch };
  return { ...inner, ...createApprovalHooks(inner, interceptor), editor };
}

function callEditor(
  editor: Editor,
  operation: ApplyPatchOperation,
  context?: EditorInvocationContext,
): ReturnType<Editor["createFile"]> {
  if (operation.type === "create_file") return editor.createFile(operation, context);
  if (operation.type === "update_file") return editor.updateFile(operation, context);
  return editor.deleteFile(operation, context);
}

function createApprovalHooks(inner: LocalTool, interceptor: CallInterceptor): ApprovalHooks {
  const { onApproval } = inner;
  return {
    needsApproval: (runContext: AnyContext, args: object) =>
      interceptor.requiresApproval(args, createContext(inner, args, runContext)),
    onApproval:
      onApproval &&
      (async (runContext, item) => {
        const decision = await onApproval(runContext, item);
        const args = readCallArguments(item.rawItem as LocalCall) as object;
        if (decision.approve === false)
          await interceptor.recordRejection(args, createContext(inner, args, runContext), decision.reason);
        return decision;
      }),
  };
}

function createContext(inner: LocalTool, args: object, runContext?: AnyContext): CallContext {
  const run = resolveRun(runContext);
  const callId = localCallIds.get(args);
  const frameworkNeedsApproval = (evaluatedArgs: object): Promise<boolean> =>
    inner.needsApproval(run.context as AnyContext, evaluatedArgs as never, callId);
  return { run, callId, frameworkNeedsApproval };
}

/** A custom result check may have replaced the result with a string. */
function getObjectResult<Result>({ result }: Outcome): Result | undefined {
  return typeof result === "object" && result ? (result as Result) : undefined;
}
