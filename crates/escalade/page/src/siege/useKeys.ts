import { report } from "../ui/notices";
import { useListener } from "../ui/useListener";

/** Keys that work anywhere on the screen, except in a form's field or a dialog. */
export function useKeys(keys: Record<string, (() => unknown) | false | undefined>): void {
  useListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
    const isTyping = (event.target as Element).closest("dialog, select, input:is([type=text], [type=number])");
    if (isTyping || event.altKey || ((event.ctrlKey || event.metaKey) && !isUndo)) return;
    const handle = keys[isUndo ? "u" : event.key.toLowerCase()];
    if (!handle) return;
    event.preventDefault();
    // A key that is held a moment too long must not end a second phase.
    if (event.repeat && !"[]".includes(event.key)) return;
    Promise.resolve(handle()).catch(report);
  });
}
