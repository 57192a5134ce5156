import { RequestError, SetupError, UnavailableError } from "@checkrein/core/store";
import pg from "#pg";

export const LOCKED = "the PostgreSQL store is locked by another session";
export const TIMED_OUT = "the PostgreSQL store did not answer in time";
export const OVERLOADED = "the PostgreSQL store has more work waiting than it can take";
export const CLOSED = "the PostgreSQL store is closed";
export const NOT_JSON = "the PostgreSQL store contains a value that is not JSON";
/** The SQL function `write` raises it. */
export const UPGRADED_CODE = "CR001";

const TOO_MANY_CONNECTIONS = "53300";
const READ_ONLY = "the PostgreSQL store is read-only";
const READ_ONLY_CODE = "25006";
const UNREACHABLE = "the PostgreSQL store cannot be reached";
const IDLE_IN_TRANSACTION = "25P03";
/** A lock timeout, a deadlock, a full lock table, and a session ended for holding its locks too long. */
const TRANSIENT_CODES = new Set(["55P03", "40P01", "53200", IDLE_IN_TRANSACTION]);

/** By SQLSTATE, or by its class. The server's own messages name hosts, roles and values, so none is shown. */
const REASONS: Record<string, string> = {
  "55P03": LOCKED,
  "40P01": LOCKED,
  "57014": TIMED_OUT,
  "53100": "the PostgreSQL store's disk is full",
  "53200": "the PostgreSQL store is out of memory, or its lock table is full",
  [UPGRADED_CODE]: "a newer Checkrein has upgraded the PostgreSQL store",
  [TOO_MANY_CONNECTIONS]: "the PostgreSQL store has no connection to spare",
  [READ_ONLY_CODE]: READ_ONLY,
  "08": UNREACHABLE,
  "57": UNREACHABLE,
};

const SETUP_REASONS: Record<string, string> = {
  "28": "PostgreSQL rejected the user or the password",
  "3D": "the PostgreSQL database does not exist",
  "42501": "the PostgreSQL user lacks a privilege that the store needs",
  "42P07": "its schema already contains another program's tables",
};

/** A pooled connection became read-only, although none of its statements failed. */
export class ReadOnlyError extends UnavailableError {
  readonly code = READ_ONLY_CODE;

  constructor() {
    super(READ_ONLY);
  }
}

/** True if a new connection may succeed, because it may reach a new primary. */
export function isReadOnlyError(error: unknown): boolean {
  return getErrorCode(error) === READ_ONLY_CODE;
}

function getErrorCode(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code ?? "");
}

function findReason(reasons: Record<string, string>, code: string): string | undefined {
  return reasons[code] ?? reasons[code.slice(0, 2)];
}

/** True if a retry of the same transaction may succeed. */
export function isTransient(error: unknown): boolean {
  return TRANSIENT_CODES.has(getErrorCode(error));
}

/** True if the server, the database or the role has reached its limit of connections. */
export function isConnectionLimitError(error: unknown): boolean {
  return getErrorCode(error) === TOO_MANY_CONNECTIONS;
}

/** True if the server ended the session, because of a shutdown, a crash or an administrator. */
export function isShutdownError(error: unknown): boolean {
  return getErrorCode(error).startsWith("57P");
}

/** True if one call's data can cause `error`: an invalid value, a constraint, a size limit or a trigger. */
export function isDataError(error: unknown): boolean {
  return error instanceof pg.DatabaseError && /^(22|23|54|P0)/.test(getErrorCode(error));
}

/** True if the server reported that it aborted the transaction. */
export function isKnownAborted(error: unknown): boolean {
  return error instanceof pg.DatabaseError && (error.severity === "ERROR" || isTransient(error));
}

/** Converts a driver error to one whose message is safe to show a model. */
export function toStoreError(error: unknown): Error {
  if ([UnavailableError, SetupError, RequestError].some((errorClass) => error instanceof errorClass))
    return error as Error;
  const code = getErrorCode(error);
  if (error instanceof pg.DatabaseError) {
    if (code.startsWith("22")) return new RequestError("invalid", `PostgreSQL rejected a value (${code}).`);
    const reason =
      findReason(REASONS, code) ?? findReason(SETUP_REASONS, code) ?? "the PostgreSQL store failed";
    return new UnavailableError(`${reason} (${code})`);
  }
  if (error instanceof SyntaxError) return new UnavailableError(NOT_JSON);
  if (code) return new UnavailableError(`${UNREACHABLE} (${code})`);
  // The driver's own errors have no code, and their messages are fixed text.
  const { message } = error as Error;
  return new UnavailableError(/timeout/.test(message) ? TIMED_OUT : `${UNREACHABLE} (${message})`);
}

/** For `postgresStore`: returns a `SetupError` if retrying cannot fix `error`. */
export function toSetupError(error: unknown): Error {
  const reason = findReason(SETUP_REASONS, getErrorCode(error));
  return reason ? new SetupError(`The store cannot be opened: ${reason}.`) : toStoreError(error);
}
