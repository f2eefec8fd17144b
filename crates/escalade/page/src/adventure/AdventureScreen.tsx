import { amend, type Params } from "../shell/address";
import { Tabs } from "../ui/Tabs";
import "./adventure.css";
import { Making } from "./Making";
import { Running } from "./Running";

const TABS = [
  ["make", "Make an adventure"],
  ["run", "Run it"],
] as const;

export function AdventureScreen({ params }: { params: Params }) {
  const tab = params.tab === "run" ? "run" : "make";
  return (
    <div class="sheet">
      <Tabs label="Adventure" tabs={TABS} value={tab} onChange={(tab) => amend("adventure", { tab }, { isStep: true })}>
        {tab === "run" ? <Running /> : <Making params={params} />}
      </Tabs>
    </div>
  );
}
