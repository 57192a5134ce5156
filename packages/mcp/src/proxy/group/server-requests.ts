import { createId } from "@checkrein/core/internal";
import {
  createCancellation,
  createResponse,
  type Fields,
  getMeta,
  type Id,
  type Message,
  type Request,
} from "../../protocol/messages.ts";
import type { Member } from "./member.ts";

/**
 * The servers' pending requests to the client: elicitation, sampling, roots and ping. Every server numbers them
 * from zero, so each gets a unique id, which is also its progress token.
 */
export class ServerRequests {
  readonly #pending = new Map<unknown, { member: Member; original: Request }>();

  /** Returns the request for the client. */
  addRequest(member: Member, original: Request): Message {
    const id = createId();
    this.#pending.set(id, { member, original });
    if (!original.params) return { ...original, id };
    const params = { ...original.params };
    const meta = getMeta(params);
    if (meta?.progressToken !== undefined) params._meta = { ...meta, progressToken: id };
    // To the client, "this server" is the whole group.
    if (params.includeContext === "thisServer") params.includeContext = "none";
    return { ...original, id, params };
  }

  /** Ends `member`'s request with `originalId`, or all of them. Returns the cancellations for the client. */
  cancelRequests(member: Member, originalId?: Id): Message[] {
    const ids = [...this.#pending]
      .filter(
        ([, pending]) =>
          pending.member === member && (originalId ?? pending.original.id) === pending.original.id,
      )
      .map(([id]) => id as Id);
    for (const id of ids) this.#pending.delete(id);
    return ids.map(createCancellation);
  }

  routeResponse({ id, result, error }: Message): void {
    const pending = this.#pending.get(id);
    if (!pending) return;
    this.#pending.delete(id);
    const { member, original } = pending;
    member.peer.send(
      createResponse(original.id, { result: result && member.removeTaskPrefixes(result), error }),
    );
  }

  routeProgress(message: Message): void {
    const pending = this.#pending.get(message.params?.progressToken);
    const params: Fields = {
      ...message.params,
      progressToken: getMeta(pending?.original.params)?.progressToken,
    };
    pending?.member.peer.send({ ...message, params });
  }
}
