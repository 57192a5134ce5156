import { once } from "node:events";
import { Agent, createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

/**
 * - `drop`: the gateway handles the request, and the connection closes without a response.
 * - `truncate`: the connection closes halfway through the response.
 * - `delay`: the response is late, but within the client's timeout.
 * - `stall`: no response arrives before the client's timeout.
 * - `reorder`: the request reaches the gateway after the client has timed out and retried it.
 */
export const NETWORK_FAULTS = ["drop", "truncate", "delay", "stall", "reorder"] as const;
export type NetworkFault = (typeof NETWORK_FAULTS)[number];

const DELAY_MS = 50;
const REORDER_DELAY_MS = 300;

/** A round-robin load balancer on loopback that injects network faults. */
export class Balancer {
  /** A gateway that refuses a connection is removed, as by a health check. */
  readonly gateways: Set<string>;
  /** Selects the fault to inject into a request, by its path. */
  selectFault: (path: string) => NetworkFault | undefined = () => undefined;
  /** Each injected fault, as `${fault} ${path}`. */
  readonly injectedFaults = new Set<string>();
  readonly #server = createServer((incoming, outgoing) => {
    const relay = this.#relay(incoming, outgoing).catch(() => outgoing.destroy());
    this.#relays.add(relay);
    void relay.then(() => this.#relays.delete(relay));
  });
  readonly #relays = new Set<Promise<unknown>>();
  readonly #agent = new Agent({ keepAlive: true });
  #requestCount = 0;

  constructor(gateways: string[]) {
    this.gateways = new Set(gateways);
  }

  async listen(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Forwards the requests that are still delayed. */
  async close(): Promise<void> {
    this.#server.close();
    this.#server.closeAllConnections();
    await Promise.all(this.#relays);
    this.#agent.destroy();
  }

  async #relay(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const path = incoming.url as string;
    const fault = this.selectFault(path);
    const clientClosed = once(outgoing, "close");
    const requestBody = await buffer(incoming);
    if (fault === "reorder") await clientClosed.then(() => setTimeout(REORDER_DELAY_MS));

    const { statusCode = 502, headers, body } = await this.#forward(incoming, requestBody);
    if (fault) this.injectedFaults.add(`${fault} ${path}`);
    if (fault === "delay") await setTimeout(DELAY_MS);
    if (fault === "stall") await clientClosed;
    else if (fault === "drop") outgoing.destroy();
    else if (fault !== "truncate") outgoing.writeHead(statusCode, headers).end(body);
    else
      outgoing
        .writeHead(statusCode, headers)
        .write(body.subarray(0, body.length / 2), () => outgoing.destroy());
  }

  async #forward(
    { method, url, headers }: IncomingMessage,
    requestBody: Buffer,
  ): Promise<Partial<Pick<IncomingMessage, "statusCode" | "headers">> & { body: Buffer }> {
    const gateway = [...this.gateways][this.#requestCount++ % this.gateways.size] as string;
    try {
      const forwarded = request(gateway + url, { method, headers, agent: this.#agent }).end(requestBody);
      // An error after the response headers is also emitted on the response.
      forwarded.on("error", () => {});
      const [response] = (await once(forwarded, "response")) as [IncomingMessage];
      return { statusCode: response.statusCode, headers: response.headers, body: await buffer(response) };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ECONNREFUSED") this.gateways.delete(gateway);
      return { body: Buffer.from("Bad gateway") };
    }
  }
}
