// How Claude Code reports a call that it did not run, to the model and in its session files.

/** Without a prompt, Claude Code reports a hook's `ask` as this reason alone. */
export const ASK_PREFIX = "Checkrein requires approval.";

const USER_DENIAL = /^The user doesn't want to (?:proceed|take this action)/;
const HOST_DENIAL =
  /^(?:Permission (?:to use|for this)|Claude requested permissions|This (?:Bash )?command (?:requires approval|contains multiple operations)|Output redirection to '.*' needs approval|PreToolUse:|<tool_use_error>(?:InputValidationError|Error: No such tool))/;

/** Returns who denied the call whose result is `text`, if anyone did. */
export function findDenial(text: string): "user" | "host" | undefined {
  if (USER_DENIAL.test(text)) return "user";
  return HOST_DENIAL.test(text) || text.startsWith(ASK_PREFIX) ? "host" : undefined;
}
