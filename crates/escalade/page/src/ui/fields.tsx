/** Labelled form controls. */
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Input } from "./Input";
import { report } from "./notices";
import { readNumber } from "./numbers";
import { spoken } from "./words";

/** A word of the engine's, or a value and what to call it. */
export type Option<T extends string> = T | readonly [value: T, label: string];

/** Names, which are shown as they are and once each. */
export function named(names: (string | undefined)[]): Option<string>[] {
  return [...new Set(names)].flatMap((name) => (name ? [[name, name] as const] : []));
}

function pair<T extends string>(option: Option<T>): readonly [T, string] {
  return typeof option === "string" ? [option, spoken(option)] : option;
}

interface Control<T> {
  label: string;
  value: T;
  /** A field that is typed in waits for a promise, and refuses its text if that fails or this throws. */
  onChange: (value: T) => unknown;
  disabled?: boolean;
}

/** A choice that is refused is reported, and the control shows what still holds. */
function useChoice<T>(onChange: (value: T) => unknown) {
  const [, setRefusals] = useState(0);
  return (value: T) =>
    void new Promise((done) => done(onChange(value))).catch((error: unknown) => {
      report(error);
      setRefusals((count) => count + 1);
    });
}

function Field({ label, children }: { label: string; children: (id: string) => ComponentChildren }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

type Choice<T extends string> = Control<T> & { options: readonly Option<T>[] };

export function Select<T extends string>({ label, value, options, onChange, disabled }: Choice<T>) {
  const choose = useChoice(onChange);
  return (
    <Field label={label}>
      {(id) => (
        <select id={id} value={value} disabled={disabled} onChange={(it) => choose(it.currentTarget.value as T)}>
          {options.map(pair).map(([option, name]) => (
            <option key={option} value={option}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** A few choices side by side. Its label is for screen readers. */
export function Segments<T extends string>({ label, value, options, onChange, disabled }: Choice<T>) {
  const choose = useChoice(onChange);
  const group = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map(pair).map(([option, name]) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === value}
            disabled={disabled}
            onChange={() => choose(option)}
          />
          <span>{name}</span>
        </label>
      ))}
    </div>
  );
}

type Text = Control<string> & { hint?: string; long?: boolean; onType?: (text: string) => unknown };

export function TextField({ label, value, onChange, onType, disabled, hint, long }: Text) {
  return (
    <Field label={label}>
      {(id) => (
        <Input {...{ value, long, onType }} onCommit={onChange} attributes={{ id, disabled, placeholder: hint }} />
      )}
    </Field>
  );
}

type Range = Omit<Control<number>, "value"> & {
  value: number | undefined;
  min?: number;
  max?: number;
  /** "any" allows fractions. */
  step?: 1 | "any";
  /** With this the field may be left empty, and then shows `hint`. */
  onClear?: () => unknown;
  hint?: string;
};

export function NumberField(props: Range) {
  const { label, value, onChange, onClear, hint, disabled, min = 0, max = 1_000_000, step = 1 } = props;
  const isWhole = step === 1;
  const commit = (text: string) =>
    onClear && !text.trim() ? onClear() : onChange(readNumber(text, { min, max, isWhole }));
  const stepped = (text: string, by: number) =>
    Number.isFinite(Number(text)) ? String(Math.min(Math.max(Number((Number(text) + by).toFixed(6)), min), max)) : text;
  // A phone's number pads have no minus sign.
  const inputMode = min < 0 ? "text" : isWhole ? "numeric" : "decimal";
  return (
    <Field label={label}>
      {(id) => (
        <Input
          value={String(value ?? "")}
          onCommit={commit}
          stepped={stepped}
          attributes={{ id, disabled, inputMode, placeholder: hint }}
        />
      )}
    </Field>
  );
}

export function Check({ label, value, onChange, disabled }: Control<boolean>) {
  const choose = useChoice(onChange);
  return (
    <label class="check">
      <input type="checkbox" checked={value} disabled={disabled} onChange={(it) => choose(it.currentTarget.checked)} />
      {label}
    </label>
  );
}
