import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { memoryStore } from "@checkrein/core";
import { SMTPServer } from "smtp-server";
import { expect, onTestFinished, test } from "vitest";
import { createFixture, createRefund, waitUntil } from "../fixture.ts";

const createSmtpError = (responseCode) =>
  responseCode && Object.assign(new Error("Rejected"), { responseCode });

/** `rcptCodes` has, by address, the error codes of successive attempts. `dataCodes` has those of DATA. */
async function startSmtpServer({ rcptCodes = {}, dataCodes = [], ...options } = {}) {
  const state = { logins: [], attempts: [], deliveries: [], host: "" };
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    ...options,
    onAuth({ username, password }, { secure }, done) {
      state.logins.push({ password, secure });
      done(null, { user: username });
    },
    onRcptTo({ address }, _, done) {
      state.attempts.push(address);
      done(createSmtpError(rcptCodes[address]?.shift()));
    },
    async onData(stream, { envelope }, done) {
      await buffer(stream);
      const error = createSmtpError(dataCodes.shift());
      if (!error) state.deliveries.push(envelope.rcptTo.map(({ address }) => address));
      done(error);
    },
  }).on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  state.host = `127.0.0.1:${server.server.address().port}`;
  return state;
}

const startGateway = (url, to, options = {}) =>
  createFixture({ notify: [{ type: "email", url, from: "Rein <rein@acme.test>", to }], ...options });

test.each(["", "?requireTLS=false", "?ignoreTLS=true", "?opportunisticTLS=true"])(
  "a password is not sent to a server without STARTTLS, with the query %j",
  async (query) => {
    const smtp = await startSmtpServer();
    const { preCheck, logLines } = await startGateway(
      `smtp://rein:hunter2@${smtp.host}${query}`,
      "a@acme.test",
    );
    await preCheck(createRefund(200));
    await waitUntil(() => expect(logLines.join()).toContain("STARTTLS"));
    expect([smtp.logins, smtp.deliveries]).toEqual([[], []]);
    expect(logLines.join()).not.toContain("hunter2");
  },
);

test("a password is sent after STARTTLS, and only if the certificate is accepted", async () => {
  const smtp = await startSmtpServer({ disabledCommands: [] });
  const url = `smtp://rein:hunter2@${smtp.host}`;
  const strict = await startGateway(url, "a@acme.test");
  await strict.preCheck(createRefund(200));
  await waitUntil(() => expect(strict.logLines.join()).toContain("certificate"));
  expect(smtp.logins).toEqual([]);

  await (await startGateway(`${url}?tls.rejectUnauthorized=false`, "a@acme.test")).preCheck(
    createRefund(200),
  );
  await waitUntil(() => expect(smtp.deliveries).toEqual([["a@acme.test"]]));
  expect(smtp.logins).toEqual([{ password: "hunter2", secure: true }]);
});

test("only a temporarily rejected recipient is retried, across a restart, and each rejection is logged", async () => {
  const smtp = await startSmtpServer({
    rcptCodes: { "busy@acme.test": [451, 450], "gone@acme.test": [550] },
  });
  const to = "a@acme.test, Busy <busy@acme.test>, gone@acme.test";
  const store = memoryStore();
  const first = await startGateway(`smtp://${smtp.host}`, to, { store });
  await first.preCheck(createRefund(200));
  await waitUntil(() =>
    expect(first.logLines.join("\n")).toMatch(
      /busy@.*will be retried.*451.*\n.*gone@.*will not be retried.*550/,
    ),
  );
  await first.close();

  await startGateway(`smtp://${smtp.host}`, to, { store });
  await waitUntil(() => expect(smtp.deliveries).toEqual([["a@acme.test"], ["busy@acme.test"]]));
  expect(smtp.attempts.slice(3)).toEqual(["busy@acme.test", "busy@acme.test"]);
});

test("accepted recipients are retried if the server then rejects the message", async () => {
  const smtp = await startSmtpServer({ rcptCodes: { "busy@acme.test": [451] }, dataCodes: [451] });
  const to = ["a@acme.test", "busy@acme.test"];
  await (await startGateway(`smtp://${smtp.host}`, to)).preCheck(createRefund(200));
  await waitUntil(() => expect(smtp.deliveries).toEqual([to]));
});
