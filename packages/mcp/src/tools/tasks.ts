import type { Identity } from "@checkrein/core";
import { isRecord } from "@checkrein/core/internal";
import { completeCall, type RunningCall } from "../output.ts";
import type { Exchange } from "../protocol/exchange.ts";
import {
  createErrorBody,
  type Fields,
  getCapabilities,
  INVALID_PARAMS,
  META_PREFIX,
  METHOD_NOT_FOUND,
  MISSING_CAPABILITY,
  pickFields,
  pickProtocolMeta,
  type ResponseBody,
} from "../protocol/messages.ts";
import { createFailureReply, isRejection, type Reply } from "../protocol/replies.ts";
import { NotificationRedactor } from "./notification-redactor.ts";

/** A server may count a task's time to live from its end, so a running task is kept for longer. */
const RUNNING_TTL_MS = 24 * 60 * 60_000;
/** How long a checked result is kept for a client that requests it again. */
const RESULT_TTL_MS = 10 * 60_000;
export const TASKS_EXTENSION = `${META_PREFIX}tasks`;
const STATUS_FIELDS =
  "resultType taskId status createdAt lastUpdatedAt ttl ttlMs pollInterval pollIntervalMs".split(" ");

export const TASK_METHODS = new Set(
  ["get", "result", "list", "cancel", "update"].map((verb) => `tasks/${verb}`),
);

interface Task {
  id: string;
  call: RunningCall;
  redactor: NotificationRedactor;
  onEnd(): void;
  expiryTimer?: NodeJS.Timeout;
  /** The result of the call's one completion, once the task has ended. */
  response?: Promise<ResponseBody>;
}

/** Returns the task if `result` is only its handle. A 2025 server returns a handle only on request. */
export function findTaskHandle(result: Fields | undefined, { params }: Exchange): Fields | undefined {
  const task = result?.resultType === "task" ? result : params.task !== undefined && result?.task;
  return isRecord(task) && typeof task.taskId === "string" ? task : undefined;
}

/** Calls that continue as tasks. Each stays in flight until its result arrives, by any route, and is checked. */
export class TaskTracker {
  readonly #tasks = new Map<unknown, Task>();

  /** Returns the redacted handle. */
  startTask(call: RunningCall, result: Fields, handle: Fields, onEnd: () => void): ResponseBody {
    const id = handle.taskId as string;
    void this.#evictTask(this.#tasks.get(id));
    const task: Task = { id, call, onEnd, redactor: new NotificationRedactor([call]) };
    this.#tasks.set(id, task);
    // The client may never fetch the result.
    call.execution.markAbandonable();
    this.#scheduleExpiry(task, RUNNING_TTL_MS);
    const status = redactStatus(task, handle);
    return { result: { ...(handle === result ? status : { task: status }), ...pickProtocolMeta(result) } };
  }

  /** Responds to a `tasks/…` request. A task that did not start here has no call to be checked under. */
  async handleRequest(exchange: Exchange, caller: Identity): Promise<ResponseBody> {
    const { method, params } = exchange;
    const findTask = (id: unknown): Task | undefined => {
      const task = this.#tasks.get(id);
      const owner = task?.call.execution.identity;
      const isOwner =
        owner?.tenant === (caller.tenant || undefined) && owner?.user === (caller.user || undefined);
      return isOwner ? task : undefined;
    };
    if (method === "tasks/list") {
      const reply = await exchange.forward();
      const { result = {}, error } = reply;
      if (isRejection(reply)) return { error };
      // The handler's text may quote any task, including one whose rules are unknown here.
      if (error) return createErrorBody(error.code, "The server did not list its tasks.");
      const tasks = (Array.isArray(result.tasks) ? result.tasks : []).flatMap((listed) => {
        const task = findTask(listed?.taskId);
        return task ? [redactStatus(task, listed)] : [];
      });
      return { result: { ...pickFields(result, ["nextCursor", "resultType"]), tasks } };
    }

    const task = findTask(params.taskId);
    if (!task) return createUnknownTaskError(exchange);
    const reply = await exchange.forward(pickFields(params, ["taskId", "inputResponses", "_meta"]));
    // A transport failure, such as a 429, is the outcome of this request and not of the task.
    if (method === "tasks/result" && !reply.failure) return this.#completeTask(task, reply);
    if (reply.error) return task.redactor.redactError(reply.error, method);
    return { result: await this.#checkState(task, reply.result as Fields) };
  }

  /** Returns `undefined` for an unknown task. */
  async checkNotification(params: Fields): Promise<Fields | undefined> {
    const task = this.#tasks.get(params.taskId);
    return task && this.#checkState(task, params);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#tasks.values()].map((task) => this.#evictTask(task)));
  }

  /** From revision 2026-07-28, the state of a finished task contains its result or error. */
  async #checkState(task: Task, state: Fields): Promise<Fields> {
    const status = { ...redactStatus(task, state), ...pickProtocolMeta(state) };
    const { result, error } = state;
    if (state.status === "cancelled") {
      await this.#completeTask(task, createFailureReply("lost", "The task was cancelled."));
    } else if (isRecord(result) || isRecord(error)) {
      const response = await this.#completeTask(task, isRecord(result) ? { result } : ({ error } as Reply));
      return { ...status, status: response.error ? "failed" : "completed", ...response };
    }
    return status;
  }

  #completeTask(task: Task, reply: Reply): Promise<ResponseBody> {
    if (!task.response) this.#scheduleExpiry(task, RESULT_TTL_MS);
    task.onEnd();
    task.response ??= completeCall(task.call, reply);
    return task.response;
  }

  #scheduleExpiry(task: Task, ttlMs: number): void {
    clearTimeout(task.expiryTimer);
    task.expiryTimer = setTimeout(() => this.#evictTask(task), ttlMs).unref();
  }

  async #evictTask(task: Task | undefined): Promise<void> {
    if (!task || this.#tasks.get(task.id) !== task) return;
    this.#tasks.delete(task.id);
    clearTimeout(task.expiryTimer);
    task.onEnd();
    task.response ??= completeCall(
      task.call,
      createFailureReply("lost", "The task's result was never fetched."),
    );
    await task.response;
  }
}

/** The error that a conforming server returns, since the request is not forwarded. */
function createUnknownTaskError({ method, envelope }: Exchange): ResponseBody {
  if (envelope && method === "tasks/result") return createErrorBody(METHOD_NOT_FOUND, "Method not found");
  if (envelope && !Object(getCapabilities(envelope)).extensions?.[TASKS_EXTENSION]) {
    const requiredCapabilities = { extensions: { [TASKS_EXTENSION]: {} } };
    const message = `${method} requires the client capability ${TASKS_EXTENSION}.`;
    return createErrorBody(MISSING_CAPABILITY, message, { requiredCapabilities });
  }
  return createErrorBody(
    INVALID_PARAMS,
    "Task not found: it did not start on this connection, or it expired.",
  );
}

function redactStatus({ redactor }: Task, state: Fields): Fields {
  return pickFields({
    ...pickFields(state, STATUS_FIELDS),
    statusMessage: redactor.redactOrDrop(state.statusMessage),
    inputRequests: redactor.redact(state.inputRequests),
  });
}
