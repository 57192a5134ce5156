import type { RuleLocation } from "@checkrein/core";
import type { ReactNode } from "react";
import { queries } from "../api/queries.ts";
import { useUnrestrictedQuery } from "../shell/session.ts";
import { Code, Text } from "../ui/text.tsx";
import { formatFileName, Source } from "./source.tsx";

/** Shows the rule at `place` in the text of the policy `digest`, if the store has it and the session may read it. */
export function DecidingLine({
  place,
  digest,
}: {
  place: RuleLocation;
  digest: string | undefined;
}): ReactNode {
  const policy = useUnrestrictedQuery(queries.storedPolicy(digest, place.path)).data;
  const activeDigest = useUnrestrictedQuery(queries.policy).data?.digest;
  const { file, line } = policy?.place ?? place;
  const text = policy?.place && policy.files.find((each) => each.file === file)?.text;
  return (
    <figure className="deciding-line">
      <figcaption>
        {file && (
          <strong>
            <Text>{formatFileName(file, policy?.files) + (line ? `:${line}` : "")}</Text>
          </strong>
        )}
        <Code>{place.path}</Code>
      </figcaption>
      {text && line && <Source text={text} around={line} />}
      {activeDigest && digest && activeDigest !== digest && (
        <p className="muted">
          This was decided under policy <Code>{digest}</Code>, which is no longer active.
        </p>
      )}
    </figure>
  );
}
