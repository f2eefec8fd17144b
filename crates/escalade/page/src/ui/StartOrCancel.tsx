import type { ComponentChildren } from "preact";
import { Button } from "./Button";
import type { IconName } from "./Icon";

interface Props {
  job: { isRunning: boolean; cancel: () => void };
  icon: IconName;
  disabled: boolean;
  onStart: () => unknown;
  children: ComponentChildren;
}

/** The button that starts long work, which gives way to Cancel while that runs. */
export function StartOrCancel({ job, icon, disabled, onStart, children }: Props) {
  return job.isRunning ? (
    <Button key="cancel" escapes icon="close" onClick={job.cancel}>
      Cancel
    </Button>
  ) : (
    <Button key="start" kind="primary" {...{ icon, disabled }} onClick={onStart}>
      {children}
    </Button>
  );
}
