import {
  type Fields,
  getEnvelope,
  getMeta,
  type Id,
  META_PREFIX,
  type Message,
  type Request,
} from "../../protocol/messages.ts";
import type { Reply } from "../../protocol/replies.ts";
import { waitWithTimeout } from "../timeout.ts";
import type { Member } from "./member.ts";
import type { ResourceIndex } from "./resources.ts";

const ACKNOWLEDGED = "notifications/subscriptions/acknowledged";
const SUBSCRIPTION_ID_KEY = `${META_PREFIX}subscriptionId`;
const ACKNOWLEDGEMENT_TIMEOUT_MS = 5000;

interface Subscription {
  /** The kinds of notification that the client requested. */
  filter: Fields;
  /** Each ends the wait for one server's acknowledgement. */
  resolvers: Map<Member, () => void>;
  /** Resolves once the client has the acknowledgement, which must be its first notification. */
  acknowledged: Promise<void>;
}

/** Serves each `subscriptions/listen` of revision 2026-07-28 with one subscription to every server. */
export class Subscriptions {
  readonly #subscriptions = new Map<Id, Subscription>();
  readonly #resources: ResourceIndex;
  readonly #notifyClient: (message: Message) => void;

  constructor(resources: ResourceIndex, notifyClient: (message: Message) => void) {
    this.#resources = resources;
    this.#notifyClient = notifyClient;
  }

  /** Resolves once every server has ended its subscription. Each server learns only of its own URIs. */
  async listen(members: readonly Member[], request: Request): Promise<Reply> {
    const { id, params } = request;
    const filter: Fields = Object(params?.notifications);
    const uris = [filter.resourceSubscriptions].flat().filter((uri) => typeof uri === "string");
    const owners: (Member | undefined)[] = [];
    for (const uri of uris) owners.push(await this.#resources.findOwner(uri, getEnvelope(params)));

    const resolvers = new Map<Member, () => void>();
    const acknowledgements = members.map(
      (member) => new Promise<void>((resolve) => resolvers.set(member, resolve)),
    );
    const acknowledged = waitWithTimeout(Promise.all(acknowledgements), ACKNOWLEDGEMENT_TIMEOUT_MS).then(() =>
      this.#notify(id, ACKNOWLEDGED, { notifications: filter }),
    );
    this.#subscriptions.set(id, { filter, resolvers, acknowledged });
    const replies = await Promise.all(
      members.map((member) => {
        const resourceSubscriptions = uris.filter((_, index) => owners[index] === member);
        const notifications = { ...filter, resourceSubscriptions };
        return member
          .forward({ ...request, params: { ...params, notifications } })
          .finally(resolvers.get(member));
      }),
    );
    this.#subscriptions.delete(id);
    await acknowledged;
    return replies.find(({ result }) => result) ?? (replies[0] as Reply);
  }

  /** Calls `deliver` when the client may receive a server's notification, if it may. */
  scheduleNotification(member: Member, { method, params }: Message, deliver: () => void): void {
    const subscriptionId = getMeta(params)?.[SUBSCRIPTION_ID_KEY];
    const subscription = this.#subscriptions.get(subscriptionId as Id);
    if (method === ACKNOWLEDGED) subscription?.resolvers.get(member)?.();
    else if (subscriptionId === undefined) deliver();
    else void subscription?.acknowledged.then(deliver);
  }

  /** Notifies each subscription whose filter has `filterKey`. */
  publish(method: string, filterKey: string): void {
    for (const [id, { filter, acknowledged }] of this.#subscriptions)
      if (filter[filterKey]) void acknowledged.then(() => this.#notify(id, method, {}));
  }

  #notify(id: Id, method: string, params: Fields): void {
    this.#notifyClient({
      jsonrpc: "2.0",
      method,
      params: { ...params, _meta: { [SUBSCRIPTION_ID_KEY]: id } },
    });
  }
}
