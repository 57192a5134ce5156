// One hook process's view of a host's session.
import { userInfo } from "node:os";
import type { Guard, Outcome, Store } from "@checkrein/core";
import {
  type CallOptions,
  createInterceptor,
  deriveKey,
  type ToolInterceptor,
} from "@checkrein/core/adapter";
import { isPostgres, type Target } from "../runtime/target.ts";
import { createCallContext } from "./call-context.ts";
import { type Connection, connect } from "./connection.ts";
import { type HookInput, type HostCall, readOptionalString, readString } from "./hosts/host.ts";
import type { RunOptions } from "./options.ts";
import { type SessionRecord, SessionState } from "./session-state.ts";

export type Interceptor = ToolInterceptor<CallOptions, Outcome>;

export class HookSession {
  readonly options: RunOptions;
  readonly target: Target;
  readonly state: SessionState;
  readonly agentId: string | undefined;
  readonly isSubAgent: boolean;
  readonly input: HookInput;
  readonly cwd: string;
  readonly #id: string;
  readonly #store: Store;
  #connection: Promise<Connection> | undefined;
  #record: Promise<SessionRecord> | undefined;

  constructor(options: RunOptions, target: Target, store: Store, input: HookInput) {
    this.options = options;
    this.target = target;
    this.input = input;
    this.#id = readString(input, "session_id");
    this.#store = store;
    this.cwd = readOptionalString(input, "cwd") ?? process.cwd();
    this.agentId = readOptionalString(input, "agent_id");
    this.isSubAgent = this.agentId !== undefined;
    this.state = this.openState(this.#id);
  }

  openState(sessionId: string): SessionState {
    return new SessionState(this.#store, this.options.host, sessionId, this.agentId);
  }

  /** Most prompts and batches need no policy, so it is loaded on first use. */
  async getGuard(): Promise<Guard> {
    return (await this.#connect()).guard;
  }

  readRecord(): Promise<SessionRecord> {
    this.#record ??= this.state.readSession();
    return this.#record;
  }

  async updateRecord(fields: Partial<SessionRecord>): Promise<void> {
    await this.state.updateSession(() => fields);
    this.#record = undefined;
  }

  /** For output that is not a call's result, on which `withhold_if` cannot be evaluated. */
  async passesResultRules(tool: string, text: string): Promise<boolean> {
    const { enforced, needsResult, redact } = (await this.getGuard()).describe({ name: tool });
    return !(enforced && needsResult.includes("withhold_if")) && (redact?.(text) ?? text) === text;
  }

  async createInterceptor(call: HostCall): Promise<Interceptor> {
    const { guard, policyFiles } = await this.#connect();
    const { prompts, turn, conversation = this.#id } = await this.readRecord();
    const { host, tenant, user = userInfo().username } = this.options;
    const { store } = this.target;
    const ownFiles = store === undefined || isPostgres(store) ? policyFiles : [...policyFiles, store];
    const hostTurn = readOptionalString(this.input, "prompt_id") ?? readOptionalString(this.input, "turn_id");
    const identity = {
      tenant,
      user,
      channel: host,
      conversation,
      turn: hostTurn ?? turn ?? this.#id,
      input: prompts.at(-1),
      userMessages: prompts,
      context: createCallContext(call, this.cwd, ownFiles),
    };
    // A rule for the host's own name must not be escaped by renaming the tool.
    const name =
      call.commonName && !guard.describe({ name: call.tool }).isNamed() ? call.commonName : call.tool;
    return createInterceptor<CallOptions, Outcome>(
      guard,
      {
        getIdentity: () => identity,
        // No host repeats a call, so no result needs to be kept for one.
        getResumeKey: () => undefined,
        // A sub-agent has not seen what the other agents of its turn have read.
        getCallOptions: (options) => ({ canPause: true, reread: this.isSubAgent || undefined, ...options }),
        formatOutcome: (outcome) => outcome,
      },
      { name },
    );
  }

  #connect(): Promise<Connection> {
    this.#connection ??= connect(this.options, this.target, this.#store);
    return this.#connection;
  }
}

/** Whether a rule can keep the tool's output from the model. */
export function hasResultRules(interceptor: Interceptor): boolean {
  return interceptor.describeTool().needsResult.some((rule) => rule === "redact" || rule === "withhold_if");
}

export function digestCall({ tool, args }: HostCall): string {
  return deriveKey(tool, args);
}

/** What finds a call's record again in the hook after the tool. */
export function getCallKey(call: HostCall): string {
  return call.id ?? digestCall(call);
}
