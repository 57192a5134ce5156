import type { Verification } from "@checkrein/core";
import type { AnswerOf } from "@checkrein/gateway/api";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { queries } from "../api/queries.ts";
import { postJson } from "../api/request.ts";
import { getEventsPath } from "../events/filters.ts";
import { formatCount, formatTimestamp } from "../format.ts";
import { useUnrestrictedQuery } from "../shell/session.ts";
import { Card } from "../ui/page.tsx";
import { ErrorNotice, Loaded, Notice } from "../ui/states.tsx";
import { Text } from "../ui/text.tsx";

/** Verification reads every event, so the card shows the last result and runs another only on request. */
/** Verification reads the whole log. */
const VERIFY_TIMEOUT_MS = 9 * 60_000;

export function Integrity(): ReactNode {
  const query = useUnrestrictedQuery(queries.lastVerification);
  const verify = useMutation({ mutationFn: () => postJson<"verify">("/v1/verify", {}, VERIFY_TIMEOUT_MS) });
  const running = verify.isPending || query.data?.running;
  return (
    <Card
      title="Audit log"
      actions={
        <button type="button" className="button" disabled={running} onClick={() => verify.mutate()}>
          {running ? "Verifying…" : "Verify now"}
        </button>
      }
    >
      <div className="stack padded">
        <ErrorNotice error={verify.error} />
        <Loaded query={query}>{({ last }) => <Result last={last} />}</Loaded>
        <p className="muted">
          Each event contains the hash of the one before it, so an edit or a gap breaks the chain. To detect
          truncation as well, run <code>checkrein verify</code> with a checkpoint.
        </p>
      </div>
    </Card>
  );
}

function Result({ last }: Pick<AnswerOf<"lastVerification">, "last">): ReactNode {
  if (!last) return <Notice tone="plain">The gateway has not verified the log yet.</Notice>;
  const { ok, events } = last.verification;
  return (
    <Notice tone={ok ? "good" : "bad"}>
      <strong>{ok ? "The log verifies." : "The log does not verify."}</strong>{" "}
      <Problem problem={last.verification.problem} /> {formatCount(events, "event")} verified,{" "}
      {formatTimestamp(last.time)}.
    </Notice>
  );
}

/** Shown on every page until a verification succeeds. */
export function VerificationBanner(): ReactNode {
  const verification = useUnrestrictedQuery(queries.lastVerification).data?.last?.verification;
  return (
    verification?.ok === false && (
      <Notice tone="bad">
        <strong>The audit log failed its last verification.</strong>{" "}
        <Problem problem={verification.problem} />
      </Notice>
    )
  );
}

function Problem({ problem }: Pick<Verification, "problem">): ReactNode {
  return (
    <>
      <Text>{problem?.message}</Text>{" "}
      {problem?.cursor && (
        <Link href={getEventsPath({ event: problem.cursor })}>
          {problem.kind === "edited" ? "Open the event." : "Open the adjacent event."}
        </Link>
      )}
    </>
  );
}
