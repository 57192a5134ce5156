import { type ComponentProps, type ReactNode, useId } from "react";

interface Labelled {
  label: ReactNode;
  hint?: ReactNode;
}

type Control = (props: { id: string; "aria-describedby"?: string }) => ReactNode;

/** Autocorrection or capitalization would corrupt an id. */
const VERBATIM = { autoComplete: "off", autoCapitalize: "off", autoCorrect: "off", spellCheck: false };

function Field({ label, hint, children }: Labelled & { children: Control }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, ...props }: Labelled & ComponentProps<"input">): ReactNode {
  return <Field {...{ label, hint }}>{(ids) => <input {...VERBATIM} {...ids} {...props} />}</Field>;
}

export function TextArea({ label, hint, ...props }: Labelled & ComponentProps<"textarea">): ReactNode {
  return <Field {...{ label, hint }}>{(ids) => <textarea {...VERBATIM} {...ids} {...props} />}</Field>;
}

type SelectProps = Labelled & ComponentProps<"select"> & { options: Record<string, string> };

export function Select({ label, hint, options, ...props }: SelectProps): ReactNode {
  return (
    <Field {...{ label, hint }}>
      {(ids) => (
        <select {...ids} {...props}>
          {Object.entries(options).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function NoteInput(props: Partial<ComponentProps<typeof Input>>): ReactNode {
  return <Input label="Note" name="note" placeholder="Optional" maxLength={4000} spellCheck {...props} />;
}
