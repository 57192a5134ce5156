import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export interface LatencyProxy {
  url: string;
  /** How many round trips `work` makes, on all connections. */
  countRoundTrips(work: () => Promise<unknown>): Promise<number>;
  close(): void;
}

/** A proxy to the server at `url` that delays each response. A round trip is a request that follows a response. */
export async function startLatencyProxy(url: string, roundTripMs: number): Promise<LatencyProxy> {
  const { hostname, port } = new URL(url);
  const sockets = new Set<Socket>();
  let roundTripCount = 0;
  const listener = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host: hostname, port: Number(port || 5432), noDelay: true });
    let hasResponse = true;
    client.on("data", (data) => {
      if (hasResponse) roundTripCount++;
      hasResponse = false;
      upstream.write(data);
    });
    upstream.on("data", (data) =>
      setTimeout(() => {
        hasResponse = true;
        client.write(data);
      }, roundTripMs),
    );
    client.on("close", () => upstream.destroy());
    upstream.on("close", () => setTimeout(() => client.end(), roundTripMs));
    for (const socket of [client, upstream]) sockets.add(socket.on("error", () => {}));
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");

  const address = listener.address() as AddressInfo;
  return {
    url: Object.assign(new URL(url), { hostname: address.address, port: address.port }).href,
    async countRoundTrips(work) {
      const before = roundTripCount;
      await work();
      return roundTripCount - before;
    },
    close() {
      for (const socket of sockets) socket.destroy();
      listener.close();
    },
  };
}
