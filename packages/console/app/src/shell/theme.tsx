import { Contrast, Moon, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";

const STORAGE_KEY = "checkrein-theme";
const THEMES = {
  system: { Icon: Contrast, next: "dark" },
  dark: { Icon: Moon, next: "light" },
  light: { Icon: Sun, next: "system" },
} as const;

type Theme = keyof typeof THEMES;

export function readSavedTheme(): Theme {
  const saved = localStorage.getItem(STORAGE_KEY);
  return saved === "dark" || saved === "light" ? saved : "system";
}

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
}

export function ThemeButton(): ReactNode {
  const [theme, setTheme] = useState(readSavedTheme);
  const { Icon, next } = THEMES[theme];
  const label = `Theme: ${theme}. Switch to ${next}`;
  function cycleTheme(): void {
    localStorage.setItem(STORAGE_KEY, next);
    applyTheme(next);
    setTheme(next);
  }
  return (
    <button type="button" className="button quiet" aria-label={label} title={label} onClick={cycleTheme}>
      <Icon />
    </button>
  );
}
