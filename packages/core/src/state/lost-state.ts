import { MissingValueError } from "../policy/violations.ts";

/** A rule depends on state that was pruned or evicted, so it cannot be evaluated. */
export class LostStateError extends MissingValueError {}
