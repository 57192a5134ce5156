// Redacts the response to a request that is not about tools: a resource, a prompt, completions or instructions.
import { redactBlobs } from "../output.ts";
import { mapMembers } from "../protocol/members.ts";
import { createErrorBody, type Fields, type ResponseBody } from "../protocol/messages.ts";

type Redact = <Value>(value: Value) => Value;

/** The fields that a model or a user reads. The others are identifiers, such as a URI, that the client sends back. */
const TEXT_FIELDS = new Set(["text", "description", "title", "instructions", "message", "values"]);

export function redactResponse({ result, error }: ResponseBody, redact: Redact): ResponseBody {
  if (error) return createErrorBody(error.code, redact(error.message), redact(error.data));
  return { result: redactTextFields(redactBlobs(result, redact), redact, false) as Fields };
}

function redactTextFields(value: unknown, redact: Redact, isText: boolean): unknown {
  if (typeof value === "string") return isText ? redact(value) : value;
  if (typeof value !== "object" || value === null) return value;
  return mapMembers(value, (member, key) =>
    // These are sampling and elicitation requests, which are redacted whole.
    key === "inputRequests"
      ? redact(member)
      : redactTextFields(member, redact, Array.isArray(value) ? isText : TEXT_FIELDS.has(key)),
  );
}
