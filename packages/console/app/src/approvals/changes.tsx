import type { JsonObject } from "@checkrein/core";
import type { ReactNode } from "react";
import { Name, Value } from "../ui/data.tsx";
import { Section } from "../ui/page.tsx";
import { diffArguments } from "./draft.ts";

interface Props {
  title: string;
  before: JsonObject;
  after: JsonObject;
}

/** Shows each argument that differs, with both values. */
export function Changes({ title, before, after }: Props): ReactNode {
  const changes = diffArguments(before, after);
  if (changes.length === 0) return null;
  return (
    <Section title={title}>
      <dl className="data">
        {changes.map(({ name, from, to }) => (
          <div key={name}>
            <dt>
              <Name>{name}</Name>
            </dt>
            <dd>
              <del>{from !== undefined && <Value value={from} />}</del> →{" "}
              <ins>{to === undefined ? "removed" : <Value value={to} />}</ins>
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
