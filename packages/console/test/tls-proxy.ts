import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { generate } from "selfsigned";

/** Starts a TLS proxy on loopback that forwards to `target`. A browser resolves any `.localhost` name to loopback. */
export async function startTlsProxy() {
  const hostname = "checkrein.localhost";
  const { cert, private: key } = await generate([{ name: "commonName", value: hostname }], {
    keyType: "ec",
    algorithm: "sha256",
  });
  const server = createServer({ cert, key }, (incoming, response) => {
    const { method, url: path, headers } = incoming;
    const outgoing = request(proxy.target, { method, path, headers }, (upstream) =>
      upstream.pipe(response.writeHead(upstream.statusCode, upstream.headers)),
    );
    incoming.pipe(outgoing.on("error", () => response.destroy()));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `https://${hostname}:${(server.address() as AddressInfo).port}`;
  const proxy = { origin, target: "", close: () => void server.close().closeAllConnections() };
  return proxy;
}
