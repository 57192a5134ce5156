import { type Json, sha256, toCanonicalJson } from "../util/json.ts";

/** A value of which only a digest is stored. It supports `==`, `!=` and `in`. Any other operation is an error. */
export class HashedValue {
  readonly digest: string;

  constructor(digest: string) {
    this.digest = digest;
  }

  /** `value` is JSON, or is hashed already. The digest is part of the stored format. */
  static from(value: unknown): HashedValue {
    if (value instanceof HashedValue) return value;
    return new HashedValue(sha256(`checkrein fact ${toCanonicalJson(value as Json)}`));
  }
}
