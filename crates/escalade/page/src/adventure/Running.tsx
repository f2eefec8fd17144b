/** An adventure at the table. It halts at each scene, and goes on from what the game master says of it. */

import { Prose } from "../document/Prose";
import { ask } from "../engine";
import { useAnswer } from "../engine/useAnswer";
import { go } from "../shell/address";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Facts } from "../ui/Facts";
import { useKept } from "../ui/kept";
import { Problem } from "../ui/Problem";
import { Waiting } from "../ui/Waiting";
import type { SavedAs } from "../wire/files";
import type { Halted, LiveScene, Play, Weighed } from "../wire/adventure";
import { about, useAdventure, type InHand } from "./saved";
import { Foes, Heroes } from "./Wounds";

export function Running() {
  const { held, keep } = useAdventure();
  const soFar = held ? { ...about(held.made), plays: held.plays } : null;
  const { value: halted, busy, error } = useAnswer<Halted>("adventure/run", soFar);
  if (!held || !soFar) {
    return (
      <div class="card">
        <Empty icon="play" title="No adventure is being run">
          Make one, and press Run it.
        </Empty>
      </div>
    );
  }
  const setPlays = (plays: Play[]) => keep({ ...held, plays });
  const now = busy || error ? undefined : halted;
  const watch = async () => go("siege", { file: (await ask<SavedAs>("adventure/record", soFar)).file });
  return (
    <div class="form-beside adventure adventure-running">
      <section class="card" aria-label="The story so far">
        <div class="row spread">
          <h2>{held.made.title}</h2>
          <Button icon="undo" disabled={held.plays.length === 0} onClick={() => setPlays(held.plays.slice(0, -1))}>
            Undo a scene
          </Button>
        </div>
        <Problem error={error} />
        {halted && (
          <>
            <Facts lines={halted.standing} />
            <ol class="adventure-story" reversed>
              {halted.story.toReversed().map(({ when, words, is_scene }, place) => (
                <li key={place} class={is_scene ? "played" : undefined}>
                  <strong>{when}.</strong> {words}
                </li>
              ))}
            </ol>
          </>
        )}
      </section>
      <section class="card" aria-label="The scene">
        {now?.scene ? (
          <Scene held={held} halted={now} scene={now.scene} onPlayed={(play) => setPlays([...held.plays, play])} />
        ) : now?.ending ? (
          <>
            <h2>{now.ending.is_won ? "The party has won" : "The party has lost"}</h2>
            <p>{now.ending.words}</p>
            {now.ending.has_record && (
              <Button icon="play" onClick={watch}>
                Watch the siege
              </Button>
            )}
          </>
        ) : (
          !error && <Waiting />
        )}
      </section>
    </div>
  );
}

interface SceneProps {
  held: InHand;
  halted: Halted;
  scene: LiveScene;
  onPlayed: (play: Play) => void;
}

function Scene({ held: { made, plays }, halted, scene, onPlayed }: SceneProps) {
  const soFar = { ...about(made), plays };
  const key = JSON.stringify(soFar);
  const [party, setParty] = useKept(`party in ${key}`, halted.party);
  const [foesHp, setFoesHp] = useKept(`foes in ${key}`, () => scene.foes.map(([, hp]) => hp));
  const weighed = useAnswer<Weighed>("adventure/weigh", soFar, { background: true });
  const enter = (result: Play["result"]) => onPlayed({ id: scene.id, result, party, log: [] });
  const roll = async () => onPlayed(await ask<Play>("adventure/roll", { ...soFar, party, foes_hp: foesHp }));
  return (
    <>
      {scene.is_new && <p class="adventure-note">The siege has left the script. This scene is not in the booklet.</p>}
      <Prose blocks={[scene.page]} />
      <Heroes heroes={halted.heroes} value={party} onChange={setParty} />
      <Foes foes={scene.foes} value={foesHp} onChange={setFoesHp} />
      <div class="adventure-result stack">
        <p class="small" role="status">
          {weighed.busy ? "Weighing the scene…" : weighed.value?.words}
        </p>
        <Problem error={weighed.error} />
        <div class="row wrap">
          <Button kind="primary" icon="check" onClick={() => enter("won")}>
            They won
          </Button>
          <Button icon="close" onClick={() => enter("lost")}>
            They lost
          </Button>
          <Button icon="dice" onClick={roll}>
            Let the engine play it
          </Button>
          <Button kind="quiet" icon="next" onClick={() => enter(null)}>
            They keep out of it
          </Button>
        </div>
      </div>
    </>
  );
}
