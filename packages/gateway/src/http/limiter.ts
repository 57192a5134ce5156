import type { ServerResponse } from "node:http";
import { MAX_INLINE_BYTES } from "../jobs/admission.ts";
import { HttpError } from "./errors.ts";

export interface Capacity {
  /** The maximum number of concurrent requests. Default: 2,048. */
  requests?: number;
  /** The maximum total size of their bodies and responses. Default: 128. */
  mebibytes?: number;
}

export const MEBIBYTE: number = 2 ** 20;

/** One resource. A caller that has less than half of `max` can use up to that half more, so none can take it all. */
class Quota {
  total = 0;
  readonly #max: number;
  readonly #usageByCaller = new Map<string, number>();

  constructor(max: number) {
    this.#max = max;
  }

  requireCapacity(caller: string, amount: number): void {
    if (this.total + amount <= this.#max) return;
    const share = this.#max / 2;
    const usage = this.#usageByCaller.get(caller) ?? 0;
    if (usage + amount <= share && this.total + amount <= this.#max + share) return;
    throw new HttpError("overloaded", "The gateway has too many requests in progress.");
  }

  addUsage(caller: string, amount: number): void {
    const usage = (this.#usageByCaller.get(caller) ?? 0) + amount;
    if (usage > 0) this.#usageByCaller.set(caller, usage);
    else this.#usageByCaller.delete(caller);
    this.total += amount;
  }
}

interface Quotas {
  requests: Quota;
  bytes: Quota;
}

/** Limits the number and total size of concurrent requests, which bounds memory use. */
export class RequestLimiter {
  readonly #quotas: Quotas;
  #onIdle: (() => void) | undefined;

  constructor({ requests = 2048, mebibytes = 128 }: Capacity = {}) {
    this.#quotas = { requests: new Quota(requests), bytes: new Quota(mebibytes * MEBIBYTE) };
  }

  get requests(): number {
    return this.#quotas.requests.total;
  }

  /** `bytes` is the declared size of the body. It must fit now, and is reserved only as it arrives. */
  acquireSlot(response: ServerResponse, caller: string, bytes: number): RequestSlot {
    if (this.#onIdle) throw new HttpError("unavailable", "The gateway is stopping.");
    return new RequestSlot(response, this.#quotas, caller, bytes, this.#notifyIfIdle);
  }

  /** Rejects new requests, and resolves when every slot has been released. */
  drain(): Promise<void> {
    return new Promise((resolve) => {
      this.#onIdle = resolve;
      this.#notifyIfIdle();
    });
  }

  readonly #notifyIfIdle = (): void => {
    if (this.requests === 0) this.#onIdle?.();
  };
}

/** A request's share of the capacity. It is released once the response has closed and the handler has returned. */
export class RequestSlot {
  readonly #quotas: Quotas;
  readonly #caller: string;
  readonly #onRelease: () => void;
  #requestCount = 0;
  #byteCount = 0;
  #isHandlerRunning = false;
  #hasEnded = false;

  constructor(
    response: ServerResponse,
    quotas: Quotas,
    caller: string,
    bytes: number,
    onRelease: () => void,
  ) {
    this.#quotas = quotas;
    this.#caller = caller;
    this.#onRelease = onRelease;
    this.#requireBytes(bytes);
    this.reserveRequests(1);
    response.on("close", this.end);
    if (response.socket) return;
    // A queued response to a pipelined request gets no `close` event when its connection closes.
    const { socket } = response.req;
    socket.setMaxListeners(0).on("close", this.end);
    response.on("close", () => socket.off("close", this.end));
  }

  /** True once the response or its connection has closed. */
  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  readonly end = (): void => {
    this.#hasEnded = true;
    if (this.#isHandlerRunning || this.#requestCount === 0) return;
    this.#quotas.requests.addUsage(this.#caller, -this.#requestCount);
    if (this.#byteCount > 0) this.#quotas.bytes.addUsage(this.#caller, -this.#byteCount);
    this.#requestCount = 0;
    this.#onRelease();
  };

  reserveRequests(count: number): void {
    this.#quotas.requests.requireCapacity(this.#caller, count);
    this.#quotas.requests.addUsage(this.#caller, count);
    this.#requestCount += count;
  }

  /** Raises the reservation to `bytes` in total, or throws if that does not fit. */
  reserve(bytes: number): void {
    this.#requireBytes(bytes);
    this.overdraw(bytes);
  }

  /** Like `reserve`, for memory that is in use already. */
  overdraw(bytes: number): void {
    if (this.#hasEnded || bytes <= this.#byteCount) return;
    this.#quotas.bytes.addUsage(this.#caller, bytes - this.#byteCount);
    this.#byteCount = bytes;
  }

  startHandler(): void {
    if (this.#hasEnded) throw new HttpError("invalid", "The client closed the connection.");
    this.#isHandlerRunning = true;
  }

  finishHandler(): void {
    this.#isHandlerRunning = false;
    if (this.#hasEnded) this.end();
  }

  #requireBytes(bytes: number): void {
    // The limit on requests bounds the memory of small ones, so large ones cannot cause their rejection.
    if (bytes <= MAX_INLINE_BYTES || bytes <= this.#byteCount) return;
    const isAlone = this.#quotas.bytes.total === this.#byteCount;
    if (!isAlone) this.#quotas.bytes.requireCapacity(this.#caller, bytes - this.#byteCount);
  }
}
