import type { Option } from "./Field";
import "./surfaces.css";

interface Props<T> {
  label: string;
  options: readonly Option<T>[];
  value: T;
  onChange: (value: T) => void;
  vertical?: boolean;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function Tabs<T>({ label, options, value, onChange, vertical }: Props<T>) {
  function step(event: KeyboardEvent, from: number) {
    const move = STEPS[event.key];
    if (!move) return;
    event.preventDefault();
    const tabs = (event.currentTarget as HTMLElement).parentElement?.children;
    const next = tabs?.[(from + move + options.length) % options.length] as HTMLElement;
    next.focus();
    next.click();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label} aria-orientation={vertical ? "vertical" : "horizontal"}>
      {options.map((option, index) => (
        <button
          key={option.value}
          type="button"
          role="tab"
          aria-selected={option.value === value}
          tabIndex={option.value === value ? 0 : -1}
          onClick={() => onChange(option.value)}
          onKeyDown={(event) => step(event, index)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}
