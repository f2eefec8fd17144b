/**
 * No button or link acts on text that is half taken in. A click first commits what is being typed, waits for that, and
 * is dropped if a field refuses its text.
 */

export interface Typed {
  input: HTMLInputElement;
  /** Resolves to whether the text was taken. */
  commit: () => Promise<boolean>;
}

/** The fields whose text is not yet their value. */
export const unsettled = new Set<Typed>();

/** False if a field refuses, which is then focused. */
async function commitTyping(within: Element = document.body): Promise<boolean> {
  const fields = [...unsettled].filter(({ input }) => within.contains(input));
  for (const { input, commit } of fields) {
    if (await commit()) continue;
    input.closest("details")?.setAttribute("open", "");
    input.focus();
    return false;
  }
  // The action's handler must be the one that was rendered with the new values.
  if (fields.length > 0) await new Promise((rendered) => setTimeout(rendered));
  return true;
}

/** A control within `data-escape`, such as Cancel, acts even when a field refuses. */
export function guardActions(): void {
  const controlOf = ({ target }: Event) =>
    unsettled.size > 0 && target instanceof Element ? target.closest<HTMLElement>("button, a[href]") : null;
  let replayed: Event | undefined;
  const hold = async (event: MouseEvent) => {
    const control = controlOf(event);
    if (!control || event === replayed) return;
    event.preventDefault();
    event.stopPropagation();
    const isTaken = await commitTyping(control.closest("dialog") ?? undefined);
    if (!isTaken && !control.closest("[data-escape]")) return;
    control.focus();
    control.dispatchEvent((replayed = new MouseEvent("click", event)));
  };
  // Committing on the press could move the control from under the pointer before the release.
  addEventListener("mousedown", (event) => controlOf(event) && event.preventDefault(), true);
  addEventListener("click", (event) => void hold(event), true);
}
