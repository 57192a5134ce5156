// A session's earlier messages are not in the run's input. They are read as the SDK loads them, at no further cost.
import type { NonStreamRunOptions, RunConfig } from "@openai/agents";
import { listUserMessages } from "../identity.ts";
import type { AnyAgent } from "../types.ts";
import type { Run } from "./run.ts";

type Options = NonStreamRunOptions<unknown, AnyAgent>;

/** Returns `options` with a hook that adds the session's messages to the run's `userMessages`. */
export function trackSessionMessages(run: Run, options: Options, config: RunConfig): Options {
  if (!options.session) return options;
  const { known } = run.metadata;
  const { sessionInputCallback: combineItems = config.sessionInputCallback } = options;
  if (combineItems) {
    // The callback may replace the history with a summary in the user's role.
    const sessionInputCallback: typeof combineItems = (history, newItems) => {
      known.userMessages = listUserMessages([...history, ...newItems]);
      return combineItems(history, newItems);
    };
    return { ...options, sessionInputCallback };
  }
  run.onFirstRequest = (input) => {
    known.userMessages = listUserMessages(input);
  };
  return options;
}
