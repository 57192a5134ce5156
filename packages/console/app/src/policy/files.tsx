import type { PolicyFile } from "@checkrein/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { queries } from "../api/queries.ts";
import { Section } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { Code, Text } from "../ui/text.tsx";
import { formatFileName, Source } from "./source.tsx";

export function PolicyFiles({ files }: { files: readonly PolicyFile[] }): ReactNode {
  if (files.length === 1) return <Source text={files[0]?.text ?? ""} />;
  return files.map(({ file = "", text }) => (
    <figure key={file} className="deciding-line">
      <figcaption>
        <strong>
          <Text>{formatFileName(file, files)}</Text>
        </strong>
      </figcaption>
      <Source text={text} />
    </figure>
  ));
}

/** Shows the whole text of the policy `digest`. */
export function StoredPolicySection({ title, digest }: { title: string; digest: string }): ReactNode {
  const query = useQuery(queries.storedPolicy(digest));
  return (
    <Section title={title}>
      <p>
        <Code>{digest}</Code>
      </p>
      <Loaded query={query}>{({ files }) => <PolicyFiles files={files} />}</Loaded>
    </Section>
  );
}
