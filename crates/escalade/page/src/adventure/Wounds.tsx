/** The game master's count of every figure's hit points and spells. */

import type { Props } from "../matchup/matchup";
import { Check, NumberField } from "../ui/fields";
import type { Health, HeroCard } from "../wire/adventure";

const MOST_USES = 1000;

export function Heroes({ heroes, value, onChange }: Props<Health[]> & { heroes: HeroCard[] }) {
  const card = ({ name, hp: whole, blast, heals }: HeroCard, place: number) => {
    const now = value[place];
    if (!now) return null;
    const set = (changes: Partial<Health>) => onChange(value.with(place, { ...now, ...changes }));
    const setHp = (hp: number) => set({ hp, is_wounded: hp === 0 || (now.is_wounded && hp < whole) });
    const state = now.is_dead ? "dead" : now.hp === 0 ? "down" : now.is_wounded ? "wounded" : undefined;
    return (
      <div key={place} class="stack" role="group" aria-label={name}>
        <p>
          <strong>{name}</strong> {state && <span class="badge">{state}</span>}
        </p>
        <NumberField label={`Hit points, of ${whole}`} max={whole} value={now.hp} onChange={setHp} />
        {blast && (
          <NumberField
            label={`Uses of ${blast}`}
            max={MOST_USES}
            value={now.blasts}
            onChange={(blasts) => set({ blasts })}
          />
        )}
        {heals && (
          <NumberField label="Healings" max={MOST_USES} value={now.heals} onChange={(heals) => set({ heals })} />
        )}
        {(now.hp === 0 || now.is_dead) && (
          <Check label="Dead" value={now.is_dead} onChange={(is_dead) => set({ is_dead })} />
        )}
      </div>
    );
  };
  return (
    <>
      <h3>The party</h3>
      <div class="adventure-figures">{heroes.map(card)}</div>
    </>
  );
}

export function Foes({ foes, value, onChange }: Props<number[]> & { foes: [name: string, hp: number][] }) {
  return (
    <details>
      <summary>The foes' hit points</summary>
      <div class="adventure-figures">
        {foes.map(([label, whole], place) => (
          <NumberField
            key={label}
            {...{ label }}
            max={whole}
            value={value[place]}
            onChange={(hp) => onChange(value.with(place, hp))}
          />
        ))}
      </div>
    </details>
  );
}
