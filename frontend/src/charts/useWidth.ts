import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A reference for an element, and that element's width as it changes. */
export function useWidth<T extends HTMLElement>() {
  const holder = useRef<T>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = holder.current as T;
    setWidth(element.clientWidth);
    // Waiting a frame keeps a change of height, made in answer, out of the observer's own round.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => setWidth(element.clientWidth)));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [holder, width] as const;
}
