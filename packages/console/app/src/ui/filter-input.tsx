import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useId, useState } from "react";
import { Input } from "./fields.tsx";

const DEBOUNCE_MS = 300;

type Props = Omit<ComponentProps<typeof Input>, "onChange"> & {
  value: string;
  suggestions?: string[];
  onChange: (value: string) => void;
};

/** Applies its text after a pause, and immediately on Enter or blur, so that the next click uses it. */
export function FilterInput({ value, suggestions = [], onChange, ...props }: Props): ReactNode {
  const listId = useId();
  const [typed, setTyped] = useState<string>();
  function commit(): void {
    if (typed !== undefined) onChange(typed.trim());
    setTyped(undefined);
  }
  const onPause = useEffectEvent(commit);
  useEffect(() => {
    // A trailing space may be inside a name.
    if (typed === undefined || typed.endsWith(" ")) return;
    const timer = setTimeout(onPause, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <>
      <Input
        placeholder="Any"
        {...props}
        list={listId}
        value={typed ?? value}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key }) => key === "Enter" && commit()}
        onBlur={commit}
      />
      <datalist id={listId}>
        {Array.from(new Set(suggestions), (name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
