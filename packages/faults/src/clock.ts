// Preloaded into a gateway's process, so that the parent can offset its wall clock by IPC message.
const realNow = Date.now;
let offset = 0;

Date.now = () => realNow() + offset;
process.on("message", (milliseconds: number) => {
  offset = milliseconds;
  process.send?.(Date.now());
});
// The gateway exits with its parent, and the IPC channel does not keep it alive.
process.on("disconnect", () => process.exit());
process.channel?.unref();
