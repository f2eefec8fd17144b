import { useErrorBoundary } from "preact/hooks";
import { DropZone } from "../saved/DropZone";
import { Icon } from "../ui/Icon";
import { Notices } from "../ui/notices";
import { Problem } from "../ui/Problem";
import { useListener } from "../ui/useListener";
import { leftAt, link, useAddress } from "./address";
import icon from "./icon.svg";
import { SCREENS } from "./screens";
import { ThemeSwitch } from "./ThemeSwitch";

export function Shell() {
  const { screen, params } = useAddress();
  const shown = SCREENS.find(({ id }) => id === screen) ?? SCREENS[0];
  const [crash, recover] = useErrorBoundary((error) => console.error(error)) as [unknown, () => void];
  useListener("hashchange", recover);
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src={icon} alt="" />
          Escalade
        </span>
        <nav data-escape aria-label="Screens">
          {SCREENS.map(({ id, name, icon }) => (
            <a key={id} href={link(id, leftAt(id))} aria-current={id === shown?.id ? "page" : undefined}>
              <Icon name={icon} />
              {name}
            </a>
          ))}
        </nav>
        <ThemeSwitch />
      </header>
      <main>{crash ? <Problem error={crash} /> : shown && <shown.View key={shown.id} params={params} />}</main>
      <DropZone />
      <Notices />
    </>
  );
}
