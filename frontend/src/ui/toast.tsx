import { signal } from "@preact/signals";
import "./surfaces.css";

const MILLISECONDS_SHOWN = 5000;

const message = signal("");
let timer: number | undefined;

/** Confirms something briefly. What the user must act on belongs in a Notice. */
export function toast(text: string): void {
  message.value = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    message.value = "";
  }, MILLISECONDS_SHOWN);
}

export function Toasts() {
  return <div role="status">{message.value && <p class="toast">{message.value}</p>}</div>;
}
