import { Keyboard } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { navigate } from "wouter/use-browser-location";
import { Dialog } from "../ui/dialog.tsx";
import { type Destination, useDestinations } from "./destinations.ts";

const outsideDialogs = { ignoreEventWhen: () => document.querySelector("dialog[open]") !== null };
/** Matches the character instead of the physical key, which differs between keyboard layouts. */
const byCharacter = { ...outsideDialogs, useKey: true, ignoreModifiers: true, preventDefault: true };

function moveFocus(step: number): void {
  const rows = Array.from(document.querySelectorAll<HTMLElement>(".row-link"));
  rows[rows.indexOf(document.activeElement as HTMLElement) + step]?.focus();
}

const focusField = (selector: string): void => document.querySelector<HTMLElement>(selector)?.focus();

function GoTo({ path, letter }: Destination): ReactNode {
  useHotkeys(`g>${letter}`, () => navigate(path), outsideDialogs);
  return null;
}

/** No shortcut approves, rejects or stops anything, so an accidental key press changes no state. */
export function Shortcuts(): ReactNode {
  const [open, setOpen] = useState(false);
  const destinations = useDestinations();
  useHotkeys("j", () => moveFocus(1), outsideDialogs);
  useHotkeys("k", () => moveFocus(-1), outsideDialogs);
  useHotkeys("/", () => focusField("search input:not([type=search])"), byCharacter);
  useHotkeys("s", () => focusField("search input[type=search]"), { ...outsideDialogs, preventDefault: true });
  useHotkeys("?", () => setOpen(true), byCharacter);

  const shortcuts = [
    ...destinations.map(({ name, letter }) => [`Go to ${name}`, `G then ${letter.toUpperCase()}`]),
    ["Next row", "J"],
    ["Previous row", "K"],
    ["Open the row", "Enter"],
    ["Filter events", "/"],
    ["Search events", "S"],
    ["Close", "Esc"],
    ["Show this list", "?"],
  ];
  return (
    <>
      {destinations.map((destination) => (
        <GoTo key={destination.path} {...destination} />
      ))}
      <button
        type="button"
        className="button quiet wide-only"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts"
        onClick={() => setOpen(true)}
      >
        <Keyboard />
      </button>
      {open && (
        <Dialog title="Keyboard shortcuts" onClose={() => setOpen(false)}>
          <dl className="shortcuts">
            {shortcuts.map(([action, keys]) => (
              <div key={action}>
                <dt>{action}</dt>
                <dd>
                  <kbd>{keys}</kbd>
                </dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}
