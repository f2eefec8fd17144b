import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  icon: IconName;
  title: string;
  /** A spinner takes the icon's place. */
  isBusy?: boolean;
  children: ComponentChildren;
}

/** Stands where there is nothing to show yet, and says what will come there. */
export function Empty({ icon, title, isBusy, children }: Props) {
  return (
    <div class="empty">
      {isBusy ? <span class="spinner" /> : <Icon name={icon} />}
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}
