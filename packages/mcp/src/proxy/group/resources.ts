import { LRUCache } from "lru-cache";
import type { Fields } from "../../protocol/messages.ts";
import { type CombinedList, fetchCombinedList } from "./lists.ts";
import type { Member } from "./member.ts";

const MAX_LINK_COUNT = 10_000;

type ResourceLists = [resources: CombinedList, templates: CombinedList];

/** Finds the server of a URI. URIs have no prefix, because results and prompts refer to them in free text. */
export class ResourceIndex {
  readonly #members: readonly Member[];
  /** The first server whose result contained each URI. */
  readonly #links = new LRUCache<string, Member>({ maxSize: MAX_LINK_COUNT, sizeCalculation: () => 1 });
  #lists: Promise<ResourceLists> | undefined;

  constructor(members: readonly Member[]) {
    this.#members = members;
  }

  invalidate(): void {
    this.#lists = undefined;
  }

  /** Records the resources that the result of a tool, a task or a prompt links to or embeds. */
  addLinks(member: Member, { content, messages, result }: Fields): void {
    const promptBlocks = Array.isArray(messages) ? messages.map((message) => message?.content) : [];
    for (const block of promptBlocks.concat(content, (result as Fields | undefined)?.content)) {
      const uri = block?.uri ?? block?.resource?.uri;
      if (typeof uri === "string" && !this.#links.has(uri)) this.#links.set(uri, member);
    }
  }

  /** `uri` may be a template. No request is broadcast, because that would show the URI to every server. */
  async findOwner(uri: string, envelope: Fields | undefined): Promise<Member | undefined> {
    // A server that is not running still counts, or its URIs would go to the one that remains.
    const candidates = this.#members.filter((member) => !member.lacksCapability("resources"));
    if (candidates.length <= 1) return candidates[0];
    const owner = this.#lists && this.#matchUri(uri, await this.#lists);
    if (owner) return owner;
    this.#lists = Promise.all([
      fetchCombinedList(candidates, "resources/list", envelope),
      fetchCombinedList(candidates, "resources/templates/list", envelope),
    ]);
    return this.#matchUri(uri, await this.#lists);
  }

  /** A template matches by the text before its first expression, and the longest match wins. */
  #matchUri(uri: string, [resources, templates]: ResourceLists): Member | undefined {
    const listed = resources.get(uri) ?? templates.get(uri);
    if (listed) return listed.member;
    const owners = [...templates]
      .map(([template, { member }]) => ({ start: template.split("{", 1)[0] as string, member }))
      .filter(({ start }) => uri.startsWith(start))
      .sort((first, second) => second.start.length - first.start.length)
      .map(({ member }) => member);
    const linker = this.#links.get(uri);
    // A link alone does not take a URI from the server whose template matches it.
    return owners.find((member) => member === linker) ?? owners[0] ?? linker;
  }
}
