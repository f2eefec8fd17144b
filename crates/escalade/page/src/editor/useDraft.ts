import { useRef, useState } from "preact/hooks";
import { followed, type Recipe } from "../castle/recipe";
import { ask } from "../engine";
import { useAnswer } from "../engine/useAnswer";
import { report } from "../ui/notices";
import type { Adjustment, Draft, Planned } from "../wire/castles";
import { piecesOf, wardsOf, type Plan } from "./plan";

/** A change to the plan, and what the engine is then to make of it. */
export interface Change {
  make?: (plan: Plan) => Plan;
  adjust?: Adjustment;
}

export type Editing = ReturnType<typeof useDraft>;

async function adjusted(plan: Plan, { make, adjust }: Change): Promise<Plan> {
  const made = make?.(plan) ?? plan;
  return adjust ? (await ask<Planned>("castle/adjust", { plan: made, adjust })).plan : made;
}

function withNewNames(recipe: Recipe, last: Plan, next: Plan): Recipe {
  const named = (plan: Plan) => [{ id: "", name: plan.name }, ...wardsOf(plan), ...piecesOf(plan)];
  return named(last).reduce((recipe, { id, name }) => {
    const now = named(next).find((other) => other.id === id)?.name;
    return name && now && now !== name ? followed(recipe, name, now) : recipe;
  }, recipe);
}

/** The plan that is being edited, which lives in the recipe, and the castle as far as it can be built. */
export function useDraft(recipe: Recipe, isNew: boolean, onChange: (recipe: Recipe) => void) {
  const key = isNew ? "plan" : "edit";
  const { value: draft, busy, error } = useAnswer<Draft>("castle/draft", { castle: recipe, new: isNew });
  const own = recipe[key];
  const plan = (busy || error) && typeof own === "object" ? own : draft?.plan;
  const [preview, setPreview] = useState<Plan>();
  const [queued, setQueued] = useState(0);
  const live = useRef({ recipe, plan, onChange });
  live.current = { recipe, plan, onChange };

  const [actions] = useState(() => {
    let queue: Promise<unknown> = Promise.resolve();
    let [wanted, isAsking]: [Change | undefined, boolean] = [undefined, false];
    /** Shows what a change would do. Only one call is out at a time, and the last change is always shown. */
    const show = async (change: Change | undefined) => {
      wanted = change;
      if (!change) setPreview(undefined);
      if (isAsking) return;
      isAsking = true;
      for (let shown; wanted && wanted !== shown && live.current.plan;) {
        const next = await adjusted(live.current.plan, (shown = wanted)).catch(() => undefined);
        if (wanted) setPreview(next);
      }
      isAsking = false;
    };
    // In turn, so that each is made to the result of the last.
    const inTurn = (work: (plan: Plan, recipe: Recipe) => Promise<Plan>) => {
      const previewed = wanted;
      const step = async () => {
        if (!live.current.plan) return;
        const last = live.current.plan;
        const next = await work(last, live.current.recipe);
        live.current.onChange({
          ...withNewNames(live.current.recipe, last, next),
          names: undefined,
          [key]: (live.current.plan = next),
        });
      };
      setQueued((count) => count + 1);
      return (queue = queue
        .then(step)
        .catch(report)
        .then(() => setQueued((count) => count - 1))
        .finally(() => wanted === previewed && show(undefined)));
    };
    return {
      show: (change?: Change) => void show(change),
      change: (change: Change) => inTurn((plan) => adjusted(plan, change)),
      roll: () =>
        inTurn(
          async (plan, recipe) =>
            (await ask<Planned>("castle/roll", { castle: { ...recipe, names: undefined, [key]: plan }, new: isNew }))
              .plan,
        ),
    };
  });
  return { ...actions, draft, busy: busy || queued > 0, error, plan: plan ?? {}, shown: preview ?? plan ?? {} };
}
