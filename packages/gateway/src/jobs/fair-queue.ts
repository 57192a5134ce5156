/** Takes items from its lanes in rotation, so that a long lane does not delay a short one. */
export class FairQueue<Item> {
  /** In the order of their next turn. No lane is empty. */
  readonly #lanes = new Map<string, Item[]>();

  get isEmpty(): boolean {
    return this.#lanes.size === 0;
  }

  enqueue(lane: string, item: Item): void {
    const items = this.#lanes.get(lane);
    if (items) items.push(item);
    else this.#lanes.set(lane, [item]);
  }

  dequeue(): Item | undefined {
    const [first] = this.#lanes;
    if (!first) return undefined;
    const [lane, items] = first;
    const item = items.shift();
    this.#lanes.delete(lane);
    if (items.length > 0) this.#lanes.set(lane, items);
    return item;
  }
}
