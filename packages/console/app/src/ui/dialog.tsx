import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { ErrorNotice } from "./states.tsx";

interface DialogProps {
  title: ReactNode;
  /** A drawer opens at the side, and a click outside closes it. */
  drawer?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** A modal that is open while mounted. The browser traps the focus, and restores it on close. */
export function Dialog({ title, drawer, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("form :is(input, select)")?.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={drawer ? "drawer" : "modal"}
      closedby={drawer ? "any" : "closerequest"}
      aria-labelledby={id}
      onClose={onClose}
    >
      <header>
        <h2 id={id}>{title}</h2>
        <button type="button" className="button quiet" aria-label="Close" onClick={closeDialog}>
          <X />
        </button>
      </header>
      <div className="stack">{children}</div>
    </dialog>
  );
}

export function closeDialog({ currentTarget }: { currentTarget: Element }): void {
  currentTarget.closest("dialog")?.close();
}

interface ActionProps<Result> {
  label: ReactNode;
  className?: string;
  title: string;
  confirm: string;
  dangerous?: boolean;
  /** Receives a function that returns a form field's trimmed value. */
  run: (field: (name: string) => string | undefined) => Promise<Result>;
  /** Replaces the form on success. Without it, the dialog closes. */
  result?: (result: Result) => ReactNode;
  children: ReactNode;
}

/** A button that opens a confirmation dialog. */
export function Action<Result>({ label, className = "", ...props }: ActionProps<Result>): ReactNode {
  const [open, setOpen] = useState(false);
  // `isPending` changes only at the next render, which a double click can precede.
  const isSubmitting = useRef(false);
  const action = useMutation({
    mutationFn(form: HTMLFormElement) {
      const fields = new FormData(form);
      return props.run((name) => String(fields.get(name) ?? "").trim() || undefined);
    },
    onSuccess: (_, form) => props.result || closeDialog({ currentTarget: form }),
    onError: () => {
      isSubmitting.current = false;
    },
  });
  function close(): void {
    setOpen(false);
    isSubmitting.current = false;
    action.reset();
  }
  const form = (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (isSubmitting.current) return;
        isSubmitting.current = true;
        action.mutate(event.currentTarget);
      }}
    >
      {props.children}
      <ErrorNotice error={action.error} />
      <div className="actions end">
        <button type="button" className="button" onClick={closeDialog}>
          Cancel
        </button>
        <button
          type="submit"
          className={`button primary ${props.dangerous ? "danger" : ""}`}
          disabled={action.isPending}
        >
          {props.confirm}
        </button>
      </div>
    </form>
  );
  return (
    <>
      <button type="button" className={`button ${className}`} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <Dialog title={props.title} onClose={close}>
          {action.isSuccess && props.result ? props.result(action.data) : form}
        </Dialog>
      )}
    </>
  );
}
