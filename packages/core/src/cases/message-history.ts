import type { Identity } from "../model/call.ts";

/** The `input` of each turn of a case, by tenant, user and conversation. */
export class MessageHistory {
  readonly #messages = new Map<string, readonly string[]>();
  #inputOwner: string | undefined;

  /** `input` is the one that the turn's step specifies. */
  startTurn(
    { tenant, user, conversation, turn }: Identity,
    input: string | number | null | undefined,
  ): Pick<Identity, "userMessages" | "inputFromModel"> {
    const owner = JSON.stringify([tenant, user, conversation ?? turn].map((id) => String(id ?? "")));
    if (input != null) {
      this.#messages.set(owner, [...(this.#messages.get(owner) ?? []), String(input)]);
      this.#inputOwner = owner;
    }
    // A turn keeps an omitted `input` even if it changes the conversation, in which nobody wrote it.
    return { userMessages: this.#messages.get(owner), inputFromModel: this.#inputOwner !== owner };
  }
}
