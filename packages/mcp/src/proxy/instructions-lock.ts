import type { Fields } from "../protocol/messages.ts";

/** The name under which a lock records the only server of a proxy. */
export const SINGLE_SERVER_NAME = "";

const UNREVIEWED =
  "Omitted the server's instructions, which are not the ones in the lock file. Review them with `checkrein mcp lock`.";

/** The `instructions` that a user has reviewed, by server name. A client adds them to the model's prompt. */
export class InstructionsLock {
  readonly #recorded: Map<string, string>;

  constructor(recorded: Record<string, string> = {}) {
    this.#recorded = new Map(Object.entries(recorded));
  }

  /** Returns the `result` of `initialize` or `server/discover`, without `instructions` unless they are the recorded ones. */
  filterResult(result: Fields, serverName: string, reportError: (error: Error) => void): Fields {
    const { instructions, ...otherFields } = result;
    if (!instructions || instructions === this.#recorded.get(serverName)) return result;
    reportError(new Error(UNREVIEWED));
    return otherFields;
  }
}
