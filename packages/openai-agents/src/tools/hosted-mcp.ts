import { outcomeText, parseArguments, requireAcknowledged } from "@checkrein/core/adapter";
import type { HostedTool, RunToolApprovalItem } from "@openai/agents";
import { CallInterceptor, describeUnseenResult, NO_EDITS } from "../interceptor.ts";
import { type Binding, getSourceTool, listToolBindings } from "../registry.ts";
import { resolveRun } from "../run/realtime.ts";
import type { AnyContext } from "../types.ts";

type OnApproval = (
  context: AnyContext,
  item: RunToolApprovalItem,
) => Promise<{ approve: boolean; reason?: string }>;

interface ServerConfig {
  server_label: string;
  allowed_tools?: { tool_names?: string[] };
  require_approval?: "always" | "never" | { never?: { tool_names?: string[] } };
  on_approval?: OnApproval;
}

const CANNOT_ASK = "It needs approval, and there is no way to ask here.";

/** Makes the provider request approval for every call, and answers each request with the guard's verdict. */
export function governHostedMcp(inner: HostedTool, binding: Binding): HostedTool {
  const server = getSourceTool(inner).providerData as ServerConfig;
  const bindings = [binding, ...listToolBindings(inner)];
  const label = server.server_label;
  for (const name of server.allowed_tools?.tool_names ?? []) {
    const problem = describeUnseenResult(binding, name);
    if (problem) requireAcknowledged(label, problem, binding.acknowledge);
  }

  const onApproval: OnApproval = async (runContext, item) => {
    const { id, name: toolName, arguments: input } = item.rawItem.providerData ?? {};
    const name = String(toolName ?? "");
    const interceptors = bindings.map((each) => new CallInterceptor(each, { name, ...NO_EDITS }));
    const { args, invalid } = parseArguments(input);
    const [problem] = bindings.flatMap(
      (each) => (!each.acknowledge?.includes(label) && describeUnseenResult(each, name)) || [],
    );
    const isRequiredByServer = requiresApproval(server, name);
    const needsApproval = isRequiredByServer && !server.on_approval;
    const isEnforced = bindings.some(({ guard }) => guard.describe({ name }).enforced);
    const context = {
      run: resolveRun(runContext),
      callId: id ?? item.rawItem.id,
      invalid: invalid ?? problem,
      needsApproval,
      // In `warn` and `off` modes the guard asks nobody, and the server's own requirement still applies.
      cancelReason: needsApproval && !isEnforced ? CANNOT_ASK : undefined,
    };

    const decision = isRequiredByServer ? await server.on_approval?.(runContext, item) : undefined;
    if (decision && !decision.approve) {
      await Promise.all(interceptors.map((each) => each.recordRejection(args, context, decision.reason)));
      return decision;
    }
    const outcome = await CallInterceptor.checkCall(interceptors, args, context);
    return outcome ? { approve: false, reason: outcomeText(outcome) } : { approve: true };
  };
  return {
    ...inner,
    providerData: { ...inner.providerData, require_approval: "always", on_approval: onApproval },
  };
}

function requiresApproval({ require_approval: setting = "never" }: ServerConfig, toolName: string): boolean {
  return typeof setting === "string" ? setting === "always" : !setting.never?.tool_names?.includes(toolName);
}
