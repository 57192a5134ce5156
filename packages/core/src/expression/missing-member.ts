/** An expression selected a key or an index that its container lacks. */
export class MissingMemberError extends RangeError {
  /** The variable that the container belongs to, if the syntax determines it. */
  readonly root: string | undefined;
  /** The member's path, if it has no computed key. */
  readonly path: readonly string[] | undefined;
  /** The container is a table of facts. */
  readonly isFact: boolean;

  constructor(source: string, { root, path, isFact }: Pick<MissingMemberError, "root" | "path" | "isFact">) {
    super(`${source} is missing`);
    this.root = root;
    this.path = path;
    this.isFact = isFact;
  }
}
