import type { Json, JsonObject } from "@checkrein/core";
import type { ReactNode } from "react";
import { Name } from "../ui/data.tsx";
import { Input, TextArea } from "../ui/fields.tsx";
import { ErrorNotice } from "../ui/states.tsx";
import { Changes } from "./changes.tsx";
import { type Draft, type DraftField, formatJson, type ParsedDraft } from "./draft.ts";

const MAX_SINGLE_LINE_LENGTH = 80;

interface Props {
  original: JsonObject;
  draft: Draft;
  parsed: ParsedDraft;
  onChange: (draft: Draft) => void;
}

export function Editor({ original, draft, parsed: { args, error }, onChange }: Props): ReactNode {
  return (
    <div className="editor stack">
      {typeof draft === "string" ? (
        <TextArea
          label="Arguments as JSON"
          rows={8}
          value={draft}
          autoFocus
          onChange={({ target }) => onChange(target.value)}
        />
      ) : (
        <>
          {draft.map((field, i) => (
            <FieldEditor
              key={field.name}
              field={field}
              isMultiline={isMultiline(field, original[field.name])}
              autoFocus={i === 0}
              onChange={(text) => onChange(draft.with(i, { ...field, text }))}
            />
          ))}
          <button
            type="button"
            className="link"
            disabled={!args}
            onClick={() => args && onChange(formatJson(args))}
          >
            Edit as JSON, to add or remove an argument
          </button>
        </>
      )}
      <ErrorNotice error={error} />
      {args && <Changes title="Your changes" before={original} after={args} />}
    </div>
  );
}

/** Only JSON and prose get a text area, in which Enter would add a line break to an id. */
function isMultiline({ kind }: DraftField, value: Json | undefined): boolean {
  if (kind !== "text") return kind === "json";
  const text = String(value);
  return text.includes("\n") || (text.length > MAX_SINGLE_LINE_LENGTH && text.includes(" "));
}

interface FieldProps {
  field: DraftField;
  isMultiline: boolean;
  autoFocus: boolean;
  onChange: (text: string) => void;
}

function FieldEditor({
  field: { name, kind, text },
  isMultiline,
  autoFocus,
  onChange,
}: FieldProps): ReactNode {
  const props = {
    label: <Name>{name}</Name>,
    value: text,
    autoFocus,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  if (!isMultiline) return <Input {...props} inputMode={kind === "number" ? "decimal" : undefined} />;
  const minRowCount = kind === "json" ? 1 : 3;
  const rows = Math.min(Math.max(text.split("\n").length, minRowCount), 12);
  return <TextArea {...props} hint={kind === "json" && "As JSON"} rows={rows} />;
}
