// What the Agent SDK's hooks and `checkrein hook` both know of Claude Code. It is not a public interface.
export { createPlaceholder, dropUnseenOutput, TRUNCATED, toReplacement } from "./output.ts";
export { isInjectedPrompt, isScheduledPrompt, readScheduledPrompt } from "./prompts.ts";
export { eraseSavedOutput } from "./saved-output.ts";
