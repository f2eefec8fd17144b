import { amend, type Params } from "../shell/address";
import { Tabs } from "../ui/Tabs";
import { Companion } from "./Companion";
import { Design } from "./Design";
import { FirstGame } from "./FirstGame";
import "./table.css";

const TABS = [
  ["design", "Make a game"],
  ["companion", "At the table"],
  ["first", "A first game"],
] as const;

export function TableScreen({ params }: { params: Params }) {
  const tab = TABS.find(([id]) => id === params.tab)?.[0] ?? "design";
  return (
    <div class="sheet tabletop">
      <Tabs label="Table" tabs={TABS} value={tab} onChange={(tab) => amend("table", { tab }, { isStep: true })}>
        {tab === "design" ? <Design params={params} /> : tab === "companion" ? <Companion /> : <FirstGame />}
      </Tabs>
    </div>
  );
}
