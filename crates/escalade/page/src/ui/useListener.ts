import { useLayoutEffect, useRef } from "preact/hooks";

/** Hears the window's events of one type, for as long as the component is shown. */
export function useListener<Type extends keyof WindowEventMap>(
  type: Type,
  handle: (event: WindowEventMap[Type]) => unknown,
  capture = false,
): void {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Type]) => latest.current(event);
    addEventListener(type, listen, capture);
    return () => removeEventListener(type, listen, capture);
  }, [type, capture]);
}
