// What each coding agent's module supplies. These modules report failures too, so they import no engine.
import type { Completion } from "@checkrein/core";
import { isRecord } from "@checkrein/core/internal/messages";

/** The JSON that a host writes to a hook's standard input. */
export type HookInput = Record<string, unknown>;

export interface HostCall {
  /** Absent if the host has no call ids. */
  id: string | undefined;
  tool: string;
  /** Claude Code's name for the same tool, if the host has another. */
  commonName?: string;
  args: Record<string, unknown>;
}

export interface PromptEvent {
  kind: "prompt";
  text: string;
  /** False if a model or the host wrote it. */
  isFromUser: boolean;
  /** The tools whose output it may have, as a notification. */
  outputOf?: string[];
}

export interface CallEvent {
  kind: "call";
  call: HostCall;
  /** The host shows `ask` to its user. */
  canAsk?: boolean;
}

export interface ResultEvent {
  kind: "result";
  call: HostCall;
  completion: Completion;
  /** The model reads the output whatever the hook responds. */
  isFinal?: boolean;
  /** The host saved a long output to a file, and passed only its start. */
  truncation?: { result: unknown; notice: string; eraseSavedOutput(): Promise<void> };
}

/** What the model is about to read for each call of one response, including those that did not run. */
export interface BatchEvent {
  kind: "batch";
  calls: { call: HostCall; text: string; denial: "user" | "host" | undefined }[];
}

export interface StartEvent {
  kind: "start";
  /** `resume` if the host has loaded the session from its file, `fork` if from another's, and `compact` if it has summarized it. */
  source: string | undefined;
}

/** The host is about to send the conversation to the model, for a summary. */
interface CompactionEvent {
  kind: "compaction";
}

export type HookEvent = StartEvent | CompactionEvent | PromptEvent | CallEvent | ResultEvent | BatchEvent;

export type HookResponse =
  | { action: "continue"; guidance?: string }
  /** Runs the call with a reviewer's arguments. */
  | { action: "edit"; args: Record<string, unknown> }
  | { action: "ask"; reason: string }
  | { action: "block"; reason: string; endsTurn?: boolean }
  | { action: "replace"; result: unknown; guidance?: string }
  | { action: "withhold"; reason: string }
  /** Rejects a prompt, or ends the run before the next request to the model. */
  | { action: "stop"; reason: string };

export type Scope = "project" | "user";

/** What a host accepts in its settings, beside JSON. */
export interface SettingsSyntax {
  allowsComments?: boolean;
  allowsBom?: boolean;
}

export interface Host {
  title: string;
  /** By `hook_event_name`. */
  events: Record<string, HookEvent["kind"]>;
  readEvent(kind: HookEvent["kind"], input: HookInput): HookEvent;
  /** Returns the JSON for standard output, or `undefined` for none. It must accept any `input`. */
  formatResponse(response: HookResponse, input: HookInput): object | undefined;
  /** Whether an `edit` response runs exactly `edited`. */
  canEdit(call: HostCall, edited: Record<string, unknown>): boolean;
  getSettingsPath(scope: Scope, projectDirectory: string): string;
  /** The fields of a hook's entry in the settings, beside its type and command. */
  createHookSettings(timeoutMs: number): object;
  settingsSyntax: SettingsSyntax;
  /** For a host whose session can be stopped, and then resumed by another process. */
  getProcessId?(): string | undefined;
}

/** Such a host reports what it is about to send the model, and can be stopped then. */
export function hasBatchEvent({ events }: Host): boolean {
  return Object.values(events).includes("batch");
}

export function readString(input: HookInput, field: string): string {
  const value = input[field];
  if (typeof value === "string") return value;
  throw new TypeError(`The hook's input must have a string \`${field}\`.`);
}

export function readOptionalString(input: HookInput, field: string): string | undefined {
  return input[field] == null ? undefined : readString(input, field);
}

export function readCall(input: HookInput): HostCall {
  const { tool_input: args } = input;
  if (!isRecord(args)) throw new TypeError("The hook's input must have an object `tool_input`.");
  return { id: readOptionalString(input, "tool_use_id"), tool: readString(input, "tool_name"), args };
}

/** A missing response must not pass as an empty one, since the host may have the output in another field. */
export function readToolResponse({ tool_response: response }: HookInput): unknown {
  if (response === undefined) throw new TypeError("The hook's input must have a `tool_response`.");
  return response;
}

export function createEventOutput(input: HookInput, fields: object): object {
  return { hookSpecificOutput: { hookEventName: input.hook_event_name, ...fields } };
}

/** It has no decision, because an explicit `allow` would skip the user's own permission rules. */
export function formatContinuation(input: HookInput, guidance: string | undefined): object | undefined {
  return guidance ? createEventOutput(input, { additionalContext: guidance }) : undefined;
}

/** For a host that can replace a result only with an error's text. */
export function formatReplacementText(output: string, guidance: string | undefined): string {
  const notice = "The call ran, so do not repeat it. This is its output, after Checkrein redacted it:";
  return [notice, output, guidance].filter(Boolean).join("\n");
}
