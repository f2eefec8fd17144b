import type { ComponentChildren } from "preact";
import { download } from "../engine";
import { Button } from "./Button";

export type Call = [route: string, args: object];

/** A button that saves a route's file. */
export function Download({ of: [route, args], children }: { of: Call; children: ComponentChildren }) {
  return (
    <Button icon="download" onClick={() => download(route, args)}>
      {children}
    </Button>
  );
}
