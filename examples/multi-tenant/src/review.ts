// The second process: reviewers answer, and a worker runs the refund.
import { startService } from "./service.ts";
import { issueRefund, requestRefund } from "./shop.ts";

const { guard, connectReviewer, close } = await startService(process.argv[2] as string);
const customer = await connectReviewer("acme", "alice");
const acmeManager = await connectReviewer("acme", "acme-manager", ["manager"]);
const globexManager = await connectReviewer("globex", "globex-manager", ["manager"]);

async function runWorker(): Promise<void> {
  const results = await guard.runApprovedCalls({ handlers: { issue_refund: issueRefund } });
  console.log(`Calls that the worker ran: ${results.length}`);
}

const [{ id = "" } = {}] = await acmeManager.approvals();
console.log(`Approvals that globex's manager sees: ${(await globexManager.approvals()).length}`);
await globexManager
  .approve(id, { by: "globex-manager" })
  .catch((error: Error) => console.log(`globex's manager tries its id: ${error.message}`));

console.log(`acme's manager approves: ${(await acmeManager.approve(id, { by: "acme-manager" })).status}`);
await runWorker();
console.log(`The customer consents: ${(await customer.approve(id, { by: "alice" })).status}`);
await runWorker();
await runWorker();

console.log(`acme's agent asks again, and gets: ${(await requestRefund(guard, "acme")).result}`);
await close();
