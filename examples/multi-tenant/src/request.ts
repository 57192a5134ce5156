// The first process: the refund is requested, and the process exits while it is pending.
import { startService } from "./service.ts";
import { lookUpOrder, requestRefund } from "./shop.ts";

const { guard, close } = await startService(process.argv[2] as string);

await lookUpOrder(guard, "acme");
console.log(`acme's agent is told: ${(await requestRefund(guard, "acme")).reason}`);
console.log(`globex's agent is told: ${(await requestRefund(guard, "globex")).reason}`);
await close();
