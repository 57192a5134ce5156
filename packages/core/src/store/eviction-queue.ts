/** The fields by which a queue links its items. An item is in one queue at most. */
export interface QueueItem {
  byteCount: number;
  previous: this | undefined;
  next: this | undefined;
}

/** Items in the order of their last write. A linked list, since rewriting a key of a large `Set` is far slower. */
export class EvictionQueue<Item extends QueueItem> {
  byteCount = 0;
  oldest: Item | undefined;
  #newest: Item | undefined;

  push(item: Item): void {
    item.previous = this.#newest;
    item.next = undefined;
    if (this.#newest) this.#newest.next = item;
    else this.oldest = item;
    this.#newest = item;
    this.byteCount += item.byteCount;
  }

  remove({ previous, next, byteCount }: Item): void {
    if (previous) previous.next = next;
    else this.oldest = next;
    if (next) next.previous = previous;
    else this.#newest = previous;
    this.byteCount -= byteCount;
  }

  /** The current item may be removed during the iteration. */
  *[Symbol.iterator](): Generator<Item> {
    for (let item = this.oldest; item; item = item.next) yield item;
  }
}
