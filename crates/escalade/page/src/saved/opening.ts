/** Bringing files in, and where each kind opens. */
import { ask } from "../engine";
import { reloadAnswers } from "../engine/useAnswer";
import { current, go, link, type Params } from "../shell/address";
import { report, tell } from "../ui/notices";
import type { Added, FileKind } from "../wire/files";

/** A picture of the ground has no scale of its own. This is a start, which the castle's screen lets the user change. */
const USUAL_PIXEL_M = "10";
export const USUAL_REALM_PIXEL_M = "100";

export const lacksScale = (file: string) => /\.(png|r16|raw)$/i.test(file);

export const linkTo = (file: string, kind: FileKind) => link(...addressOf(file, kind));

function addressOf(file: string, kind: FileKind): [screen: string, params: Params] {
  switch (kind) {
    case "castle":
      return ["castle", { file }];
    case "fight":
      return ["siege", { file }];
    case "army":
      return ["armies", { file }];
    case "realm":
    case "campaign":
      return ["realm", { file }];
    case "plan":
      return ["castle", { plan: file }];
    case "outline":
      return ["castle", { outline: file }];
    case "tradition":
      return [current().screen === "realm" ? "realm" : "castle", { seed: current().params.seed, tradition: file }];
    case "situation":
      return ["odds", { file }];
    case "scenario":
      return ["siege", { scenario: file }];
    case "rules":
      return ["odds", {}];
    case "ground": {
      const { screen, params } = current();
      const cell = lacksScale(file) ? USUAL_PIXEL_M : undefined;
      if (screen === "realm") return ["realm", { seed: params.seed, ground: file, cell: cell && USUAL_REALM_PIXEL_M }];
      const site = { at: undefined, outline: undefined, heights: undefined, sea: undefined, entry: undefined };
      const pins = screen === "castle" && !params.file && !params.hold && !params.edit && !params.editing ? params : {};
      return ["castle", { ...pins, ...site, ground: file, cell, view: "site" }];
    }
  }
}

/** Adds files to the saved things, and opens the last. Any that are refused are named. */
export async function bringIn(uploads: File[]): Promise<void> {
  const refusals: unknown[] = [];
  let [opened, hasRules]: [Added | undefined, boolean] = [undefined, false];
  for (const upload of uploads) {
    try {
      const added = await ask<Added>("files/add", { file: upload.name }, { upload });
      if (added.kind === "rules") hasRules = true;
      else opened = added;
    } catch (refusal) {
      refusals.push(refusal);
    }
  }
  reloadAnswers();
  if (opened) go(...addressOf(opened.file, opened.kind));
  if (refusals.length > 0) report(new AggregateError(refusals));
  else if (hasRules) tell("Your house rules are in force.");
}
