import { useAnswer } from "../engine/useAnswer";
import type { KitFigures } from "../wire/castles";
import { Download, type Call } from "./Download";
import { Waiting } from "./Waiting";

/** What a kit comes to, and then its plates. */
export function KitDownload({ weigh, plates }: { weigh: Call; plates: Call }) {
  const { value: kit, busy, error } = useAnswer<KitFigures>(...weigh, { background: true });
  if (!kit || busy || error) return <Waiting error={error}>Weighing the kit</Waiting>;
  return (
    <>
      <p class="small">
        {kit.words} of PLA. {kit.supported || "None"} of the items will need supports.
      </p>
      <Download of={plates}>
        <span class="grow">Plates</span>
        <span class="small faint">.zip</span>
      </Download>
    </>
  );
}
