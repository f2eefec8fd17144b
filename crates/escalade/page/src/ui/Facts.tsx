import { Fragment, type ComponentChildren } from "preact";

/** Labelled values. A line whose value is false is left out. */
export function Facts({ lines }: { lines: [label: string, value: ComponentChildren][] }) {
  const line = ([label, value]: (typeof lines)[number], place: number) => (
    <Fragment key={place}>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </Fragment>
  );
  return <dl class="facts">{lines.filter(([, value]) => value !== false).map(line)}</dl>;
}
