import { exportEvents } from "../export.ts";
import { MEBIBYTE } from "../http/limiter.ts";
import { parseTimeRange } from "./operations.ts";
import type { Handlers } from "./services.ts";

const MEDIA_TYPES = { jsonl: "application/jsonl", csv: "text/csv" };
/** A download keeps one page of events in memory for as long as its client takes to read it. */
const RESERVED_BYTES = 4 * MEBIBYTE;

export const handleExport: Handlers["exportEvents"] = async ({
  admin,
  query: { format = "jsonl", ...query },
  reply,
}) => {
  reply.request.slot?.reserve(RESERVED_BYTES);
  const stream = await exportEvents(admin, parseTimeRange(query), format);
  reply.type(`${MEDIA_TYPES[format]}; charset=utf-8`);
  reply.header("content-disposition", `attachment; filename="checkrein-events.${format}"`);
  return stream;
};
