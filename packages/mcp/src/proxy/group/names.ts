// The names and ids that tell one server's tools, prompts and tasks from another's.
import { SetupError } from "@checkrein/core";
import { isRecord } from "@checkrein/core/internal";
import { type Fields, getMeta, META_PREFIX } from "../../protocol/messages.ts";
import type { ServerAddress } from "../connect.ts";

const RELATED_TASK_KEY = `${META_PREFIX}related-task`;

/** One of several servers. The filters contain its own tool names, without the prefix. */
export type GroupServer = ServerAddress & {
  includeTools?: readonly string[];
  excludeTools?: readonly string[];
};

export interface NamedServer {
  name: string;
  /** What precedes the names of its tools and prompts, such as `github__`. */
  prefix: string;
  address: ServerAddress;
  isToolEnabled(ownName: string): boolean;
}

/** Throws if one prefix starts another, because a server could then name a tool that has the other's rules. */
export function assignPrefixes(servers: Record<string, GroupServer>): NamedServer[] {
  // Model providers accept no other characters in a tool's name.
  const named = Object.entries(servers).map(
    ([name, { includeTools, excludeTools, ...address }]): NamedServer => ({
      name,
      prefix: `${name.replace(/[^\w-]/gu, "_")}__`,
      address,
      isToolEnabled: (ownName) =>
        (includeTools?.includes(ownName) ?? true) && !excludeTools?.includes(ownName),
    }),
  );
  if (named.length === 0) throw new SetupError("`servers` must contain at least one server.");
  for (const server of named) {
    const other = named.find((each) => each !== server && each.prefix.startsWith(server.prefix));
    if (!other) continue;
    throw new SetupError(
      `A tool named ${other.prefix}… could belong to the server "${server.name}" or to "${other.name}". Rename one of them.`,
    );
  }
  return named;
}

/** Applies `convert` to each task id in the parameters or the result of a message. */
export function mapTaskIds(fields: Fields, convert: (taskId: string) => string): Fields {
  const hasTaskId = (value: unknown): value is Fields & { taskId: string } =>
    isRecord(value) && typeof value.taskId === "string";
  const mapTask = (task: Fields & { taskId: string }): Fields => ({ ...task, taskId: convert(task.taskId) });
  const meta = getMeta(fields);
  const related = meta?.[RELATED_TASK_KEY];
  let mapped = hasTaskId(fields) ? mapTask(fields) : fields;
  if (hasTaskId(fields.task)) mapped = { ...mapped, task: mapTask(fields.task) };
  if (hasTaskId(related)) mapped = { ...mapped, _meta: { ...meta, [RELATED_TASK_KEY]: mapTask(related) } };
  return mapped;
}
