import type { ComponentType } from "preact";
import { ArmiesScreen } from "../armies/ArmiesScreen";
import { CastleScreen } from "../castle/CastleScreen";
import { ForecastScreen } from "../forecast/ForecastScreen";
import { OddsScreen } from "../odds/OddsScreen";
import { RealmScreen } from "../realm/RealmScreen";
import { SavedScreen } from "../saved/SavedScreen";
import { SiegeScreen } from "../siege/SiegeScreen";
import type { IconName } from "../ui/Icon";
import type { Params } from "./address";
import { later } from "./later";

interface Screen {
  id: string;
  name: string;
  icon: IconName;
  View: ComponentType<{ params: Params }>;
}

const TableScreen = later(async () => (await import("../table/TableScreen")).TableScreen);
const AdventureScreen = later(async () => (await import("../adventure/AdventureScreen")).AdventureScreen);

export const SCREENS: Screen[] = [
  { id: "castle", name: "Castle", icon: "castle", View: CastleScreen },
  { id: "armies", name: "Armies", icon: "shield", View: ArmiesScreen },
  { id: "siege", name: "Siege", icon: "swords", View: SiegeScreen },
  { id: "table", name: "Table", icon: "flag", View: TableScreen },
  { id: "adventure", name: "Adventure", icon: "pencil", View: AdventureScreen },
  { id: "odds", name: "Odds", icon: "dice", View: OddsScreen },
  { id: "forecast", name: "Forecast", icon: "chart", View: ForecastScreen },
  { id: "realm", name: "Realm", icon: "map", View: RealmScreen },
  { id: "saved", name: "Saved", icon: "folder", View: SavedScreen },
];
