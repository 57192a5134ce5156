import type { Approval } from "@checkrein/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Check, Pencil, Undo2, X } from "lucide-react";
import { type MouseEvent, type ReactNode, useMemo, useState } from "react";
import { getApprovalPath, queries } from "../api/queries.ts";
import { postJson } from "../api/request.ts";
import { NoteInput } from "../ui/fields.tsx";
import { ErrorNotice, Notice } from "../ui/states.tsx";
import { Text } from "../ui/text.tsx";
import { createDraft, type Draft, parseDraft } from "./draft.ts";
import { Editor } from "./editor.tsx";

/** Not a `<form>`, so that Enter in a field does not submit an answer. */
export function AnswerForm({
  approval,
  onAnswered,
}: {
  approval: Approval;
  onAnswered: () => void;
}): ReactNode {
  const { id, args, revision, status } = approval;
  const queryClient = useQueryClient();
  // The page shows other reviewers' edits, but an answer names only a revision that this reviewer has read.
  const [seenRevision, setSeenRevision] = useState(revision);
  const [draft, setDraft] = useState<Draft>();
  const [note, setNote] = useState("");
  const parsed = useMemo(() => (draft === undefined ? undefined : parseDraft(draft)), [draft]);

  const eligibility = useQuery(queries.eligibility(approval));
  // If the request failed, the gateway's response to an answer gives the reason.
  const { canApprove, canRetract, reason } = eligibility.data ?? { canApprove: eligibility.isError };

  const answer = useMutation({
    mutationFn(action: "approve" | "reject" | "retract") {
      const edit = action === "approve" && { args: parsed?.args, revision: seenRevision };
      const body = { note: note.trim() || undefined, ...edit };
      return postJson<typeof action>(`/v1${getApprovalPath(id)}/${action}`, body);
    },
    onSuccess(answered) {
      queryClient.setQueryData(queries.approval(id).queryKey, answered);
      acknowledgeRevision(answered);
      setNote("");
      onAnswered();
    },
  });

  /** These two buttons replace each other, so the second click of a double click would undo the first. */
  function submitOnce({ detail: clickCount }: MouseEvent, action: "approve" | "retract"): void {
    if (clickCount <= 1) answer.mutate(action);
  }

  function acknowledgeRevision(to: Approval): void {
    setSeenRevision(to.revision);
    setDraft(undefined);
  }

  const isSuperseded = seenRevision !== revision;
  const isPending = status === "pending";
  // An edit voids the earlier approvals, so a person who gave one of them can still edit.
  const canEdit = canApprove || canRetract;
  const acknowledgeButton = (
    <button type="button" className="button" onClick={() => acknowledgeRevision(approval)}>
      I have read them
    </button>
  );
  return (
    <>
      {isPending && draft !== undefined && parsed && (
        <Editor original={args} draft={draft} parsed={parsed} onChange={setDraft} />
      )}
      <NoteInput
        hint="It is recorded in the log. If you reject, the agent receives it too."
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      {isPending && isSuperseded && (
        <Notice tone="warn" action={acknowledgeButton}>
          Someone edited the arguments while you had this open. Read them again.
        </Notice>
      )}
      {isPending && canRetract && (
        <Notice tone="good">You have approved. It still needs someone else.</Notice>
      )}
      {isPending && !canEdit && reason && (
        <Notice tone="plain">
          <Text>{reason}</Text> You can still reject it.
        </Notice>
      )}
      <ErrorNotice error={answer.error} />
      <fieldset className="choices" aria-label="Your answer" disabled={answer.isPending}>
        <button type="button" className="button large danger" onClick={() => answer.mutate("reject")}>
          <X />
          Reject
        </button>
        {isPending && (
          <button
            type="button"
            className="button large"
            disabled={!parsed && !canEdit}
            onClick={() => setDraft(parsed ? undefined : createDraft(args))}
          >
            {parsed ? <Undo2 /> : <Pencil />}
            {parsed ? "Discard edit" : "Edit"}
          </button>
        )}
        {canRetract && !(isPending && parsed) ? (
          <button
            type="button"
            className="button large last"
            onClick={(event) => submitOnce(event, "retract")}
          >
            <Undo2 />
            Take back my approval
          </button>
        ) : (
          isPending && (
            <button
              type="button"
              className="button large primary last"
              disabled={isSuperseded || !canEdit || parsed?.error !== undefined}
              onClick={(event) => submitOnce(event, "approve")}
            >
              <Check />
              {parsed ? "Approve as edited" : "Approve"}
            </button>
          )
        )}
      </fieldset>
    </>
  );
}
