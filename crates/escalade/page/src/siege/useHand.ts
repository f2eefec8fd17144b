import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../engine/useAnswer";
import { report } from "../ui/notices";
import { isUnderWay, type Act, type Aim, type Aimed, type Choices, type Offer, type Unit, type View } from "./types";

/** What the person at the screen has picked up, and is pointing it at. */
export interface Hand {
  unit?: Unit;
  /** The unit is the player's to order now. */
  commands: boolean;
  select: (unit?: number) => void;
  choices?: Choices;
  aim?: Aim;
  aimAt: (aim?: Aim) => void;
  aimed?: Aimed;
  /** The offer whose outcome the field shows. */
  offer?: Offer;
  consider: (offer?: Offer) => void;
  /** A click on the field, which stands for any point within `slop` metres. */
  pick: (aim: Aim, slop: number) => void;
  next: () => void;
}

/** While it is `stayed`, units can be looked at but nothing is asked about orders. */
export function useHand(file: string, view: View, umpire: boolean, act: Act, stayed: boolean): Hand {
  const [selected, setSelected] = useState<number>();
  const [aim, aimAt] = useState<Aim>();
  const [considered, consider] = useState<Offer>();
  const { revision, board, player } = view;
  const isLive = isUnderWay(view) && !stayed;
  const unit = board?.units.find(({ id }) => id === selected);
  const isOwn = (unit?: Unit) => isLive && !umpire && unit?.side === player;
  const commands = isOwn(unit);

  // The umpire often rules on one place twice running.
  useEffect(() => void (umpire || aimAt(undefined)), [revision, umpire]);
  useEffect(() => aimAt(undefined), [isLive, umpire]);
  useEffect(() => consider(undefined), [revision, aim, selected]);
  useEffect(() => setSelected(undefined), [board?.bout, player]);

  const reach = useAnswer<Choices>("fight/unit", commands ? { file, unit: selected, revision } : null);
  const pointed = useAnswer<Aimed>(
    "fight/aim",
    aim && isLive ? { file, unit: selected, umpire, revision, ...aim } : null,
  );
  const choices = commands && !reach.busy && !reach.error ? reach.value : undefined;
  const aimed = aim && isLive && !pointed.busy && !pointed.error ? pointed.value : undefined;
  const failure = reach.error ?? pointed.error;
  useEffect(() => void (failure && report(failure)), [failure]);

  const select = (unit?: number) => {
    setSelected(unit);
    aimAt(undefined);
  };
  const pick = (at: Aim, slop: number) => {
    const target = board?.units.find(({ id }) => id === at.target);
    const isAgain = aim && Math.hypot(aim.point[0] - at.point[0], aim.point[1] - at.point[1]) <= slop;
    const [first] = aimed?.offers ?? [];
    if (isAgain && first && !first.refused) act(first.action).catch(report);
    else if (target && (isOwn(target) || !commands)) select(target.id);
    else if (commands || umpire || !board) aimAt(at);
    else select(undefined);
  };
  const next = () => {
    const ready = board?.units.filter((it) => it.men > 0 && (!player || it.ready)) ?? [];
    select((ready.find(({ id }) => id > (selected ?? -1)) ?? ready[0])?.id);
  };
  return {
    unit,
    commands,
    select,
    choices,
    aim,
    aimAt,
    aimed,
    offer: considered ?? aimed?.offers[0],
    consider,
    pick,
    next,
  };
}
