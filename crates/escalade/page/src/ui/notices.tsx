/** Messages that belong to no one place on the screen. */
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";
import { Problem } from "./Problem";
import { useListener } from "./useListener";

type Notice = { news: string } | { error: unknown };

let show: (notice: Notice | ((last?: Notice) => Notice | undefined)) => void = () => undefined;

/** Shows an error until it is dismissed or the user does something else. Cancelled work is no error. */
export function report(error: unknown): void {
  if (!(error instanceof DOMException && error.name === "AbortError")) show({ error });
}

export function forgetError(): void {
  show((last) => (last && "error" in last ? undefined : last));
}

export function tell(news: string): void {
  show({ news });
}

export function Notices() {
  const [notice, setNotice] = useState<Notice>();
  const box = useRef<HTMLDivElement>(null);
  show = setNotice;
  useEffect(() => {
    // As a popover, opened afresh, it lies over any dialog.
    box.current?.togglePopover(false);
    box.current?.togglePopover(notice !== undefined);
    const timer = notice && "news" in notice ? setTimeout(() => setNotice(undefined), 4000) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  useListener("change", forgetError, true);
  useListener("drop", forgetError, true);
  useListener("popstate", forgetError, true);
  return (
    <div ref={box} data-escape class="notice" popover="manual" role="status">
      {notice && ("news" in notice ? <p>{notice.news}</p> : <Problem error={notice.error} />)}
      <button type="button" class="button quiet bare" aria-label="Dismiss" onClick={() => setNotice(undefined)}>
        <Icon name="close" />
      </button>
    </div>
  );
}
