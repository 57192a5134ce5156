import type { Engine } from "../engine/protocol.ts";

type CheckMethods = Pick<Engine, "authorize" | "complete" | "observe">;

/** An engine with these methods, and `engine`'s for the rest. */
export function extendEngine(
  engine: Omit<Engine, keyof CheckMethods>,
  methods: CheckMethods & Partial<Pick<Engine, "cancelApprovals" | "close">>,
): Engine {
  return {
    // A remote engine replaces its policy from time to time.
    get policy() {
      return engine.policy;
    },
    getApproval: (id) => engine.getApproval(id),
    waitForApprovalChange: (approval, signal) => engine.waitForApprovalChange(approval, signal),
    answerApproval: (id, answer) => engine.answerApproval(id, answer),
    cancelApprovals: (request) => engine.cancelApprovals(request),
    cancelApproval: (request) => engine.cancelApproval(request),
    listApprovedCalls: (request) => engine.listApprovedCalls(request),
    close: () => engine.close(),
    ...methods,
  };
}
