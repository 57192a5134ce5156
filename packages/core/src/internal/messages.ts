// Errors and safe text on their own, for a program that must start quickly. It loads no dependency.

export { formatGuidance, formatResult } from "../adapter/outcomes.ts";
export {
  CheckreinError,
  getErrorMessage,
  RequestError,
  SetupError,
  UnavailableError,
} from "../model/errors.ts";
export {
  describeSource,
  describeValueSource,
  formatValuePath,
  getValueAt,
  MAX_RECORDED_SOURCE_COUNT,
} from "../model/provenance.ts";
export { parseDuration } from "../policy/duration.ts";
export { escapeUnprintable, formatValues } from "../util/printable.ts";
export { isRecord } from "../util/records.ts";
