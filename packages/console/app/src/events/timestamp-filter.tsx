import { type ReactNode, useEffect, useRef, useState } from "react";
import { MINUTE } from "../format.ts";
import { Input } from "../ui/fields.tsx";

interface Props {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
}

/** The input is in local time and the URL in UTC, so that a link is independent of time zone. */
export function TimestampFilter({ label, value = "", onChange }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const displayed = useRef<string>(undefined);
  const [isIncomplete, setIncomplete] = useState(false);
  // The input is uncontrolled, since a partly typed one has no value. It follows a change of the URL, such as Back.
  useEffect(() => {
    if (!input.current || displayed.current === value) return;
    displayed.current = value;
    const date = new Date(/^\d+$/.test(value) ? Number(value) : value);
    input.current.value =
      new Date(date.getTime() - date.getTimezoneOffset() * MINUTE).toJSON()?.slice(0, 16) ?? "";
    setIncomplete(false);
  }, [value]);

  const checkValidity = (): void => setIncomplete(!input.current?.validity.valid);
  return (
    <Input
      ref={input}
      label={label}
      type="datetime-local"
      max="9999-12-31T23:59"
      aria-invalid={isIncomplete}
      hint={isIncomplete && <span role="alert">Not applied: enter a date and a time.</span>}
      // A browser fires no change event while a part is missing.
      onKeyUp={checkValidity}
      onBlur={checkValidity}
      onChange={({ target }) => {
        checkValidity();
        if (!target.validity.valid) return;
        displayed.current = new Date(target.value).toJSON() ?? "";
        onChange(displayed.current);
      }}
    />
  );
}
