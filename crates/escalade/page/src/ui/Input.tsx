import type { InputHTMLAttributes } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Fault } from "../engine";
import { forgetError } from "./notices";
import { unsettled, type Typed } from "./typing";
import { capitalised } from "./words";

interface Props {
  value: string;
  /** Refuses the text by throwing, or by returning a promise that fails. */
  onCommit: (text: string) => unknown;
  /** Is told of the text so far, so that work on it can begin. */
  onType?: (text: string) => unknown;
  /** The text was taken, or was given up with Escape. */
  onDone?: () => void;
  /** The text that an arrow key makes of this one. */
  stepped?: (text: string, by: 1 | -1) => string;
  /** It takes the focus when it appears. */
  eager?: boolean;
  /** A paragraph, which is wrapped. */
  long?: boolean;
  attributes: Pick<InputHTMLAttributes, "id" | "aria-label" | "placeholder" | "disabled" | "inputMode">;
}

function inWords(error: unknown): string {
  if (!(error instanceof Fault)) return error instanceof Error ? error.message : String(error);
  return `${capitalised(error.explanation.cause)}. ${capitalised(error.explanation.remedy)}.`;
}

/** Text that is committed once, whole: on Enter, on leaving, or before a button acts. Refused text stays, with the reason. */
export function Input(props: Props) {
  const { value, stepped, eager, attributes } = props;
  const element = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const latest = useRef(props);
  latest.current = props;

  const [field] = useState(() => {
    let sent: { text: string; isTaken: Promise<boolean> } | undefined;
    const forget = () => {
      sent = undefined;
      unsettled.delete(own);
      setTyped(undefined);
      setRefusal(undefined);
    };
    const send = async (text: string) => {
      try {
        forgetError();
        if (text !== latest.current.value) await latest.current.onCommit(text);
      } catch (error) {
        sent = undefined;
        setRefusal(inWords(error));
        return false;
      }
      // More may have been typed meanwhile.
      if (element.current && element.current.value !== text) return true;
      forget();
      latest.current.onDone?.();
      return true;
    };
    const own: Typed & { forget: () => void } = {
      get input() {
        return element.current as HTMLInputElement;
      },
      forget,
      commit: () => {
        if (!unsettled.has(own)) return Promise.resolve(true);
        const text = own.input.value;
        if (sent?.text !== text) sent = { text, isTaken: Promise.resolve(text).then(send) };
        return sent.isTaken;
      },
    };
    return own;
  });

  useLayoutEffect(() => {
    if (eager) field.input.focus();
    if (eager) field.input.select();
    return () => void unsettled.delete(field);
  }, [field, eager]);

  const type = (text: string) => {
    unsettled.add(field);
    setTyped((field.input.value = text));
    setRefusal(undefined);
    props.onType?.(text);
  };
  const finish = () => (unsettled.has(field) ? void field.commit() : props.onDone?.());
  const press = (event: KeyboardEvent) => {
    const by = ({ ArrowUp: 1, ArrowDown: -1 } as const)[event.key];
    if (event.isComposing) return;
    if (event.key === "Enter") finish();
    else if (event.key === "Escape" && (unsettled.has(field) || eager)) {
      field.forget();
      props.onDone?.();
    } else if (by && stepped) {
      type(stepped(field.input.value, by));
      finish();
    } else return;
    event.preventDefault();
  };
  const reason = useId();
  // All that is used here is common to both.
  const Tag = (props.long ? "textarea" : "input") as "input";
  return (
    <>
      <Tag
        ref={element}
        type={props.long ? undefined : "text"}
        autocomplete="off"
        {...attributes}
        value={typed ?? value}
        aria-invalid={refusal !== undefined}
        aria-describedby={refusal && reason}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={press}
        // Going to another window is not leaving the field.
        onBlur={(event) => document.activeElement !== event.currentTarget && finish()}
      />
      {refusal && (
        <p id={reason} class="refusal small" role="alert">
          {refusal}
        </p>
      )}
    </>
  );
}
