import { useContext, useState } from "preact/hooks";
import { findSection, type Block, type Section } from "../document/blocks";
import { Prose, SectionLink } from "../document/Prose";
import { useAnswer } from "../engine/useAnswer";
import { Dialog } from "../ui/Dialog";
import { Emblem } from "../ui/Emblem";
import { Icon } from "../ui/Icon";
import { useKept } from "../ui/kept";
import { Problem } from "../ui/Problem";
import { Tabs } from "../ui/Tabs";
import { useRevealed } from "../ui/useRevealed";
import type { Floors as FloorPlans, Gazetteer as Told } from "../wire/castles";
import { LoreEditor } from "./LoreEditor";
import type { CastlePlan } from "./plan";
import type { Recipe } from "./recipe";
import { Rename } from "../ui/Rename";
import { Tournament } from "./Tournament";

interface Props {
  recipe: Recipe;
  plan: CastlePlan;
  players: boolean;
  /** The id of the section that is open. */
  entry?: string;
  /** With no present name, it is the castle that is renamed. */
  onRename: (present: string | undefined, name: string) => unknown;
  onReword: (recipe: Recipe) => void;
}

/** The castle's own page, or the entry of something in it. */
export function Gazetteer(props: Props) {
  const { recipe, plan, players, entry, onRename } = props;
  const { value, error } = useAnswer<Told>("castle/gazetteer", {
    castle: recipe,
    players,
  });
  const section = value && entry ? findSection(value.blocks, entry) : undefined;
  if (section) return <Entry key={section.id} {...props} section={section} />;
  return (
    <>
      <header class="row title">
        <Emblem svg={plan.arms} />
        <div class="grow">
          <Rename name={plan.name} onRename={(name) => onRename(undefined, name)} />
          <p class="small faint">{value?.subtitle}</p>
        </div>
      </header>
      <Problem error={error} />
      {value && <Chapters {...props} blocks={value.blocks} />}
    </>
  );
}

function Chapters({ recipe, plan, players, blocks, onReword }: Props & { blocks: Block[] }) {
  const [tab, setTab] = useKept("gazetteer tab", "about");
  const chapter = (block: Block) => {
    if (block.is !== "section" || block.id === "story") return "about";
    return block.id === "household" ? "people" : /^(ward-|outside|like-rooms)/.test(block.id) ? "key" : "secrets";
  };
  const all = [
    ["about", "About"],
    ["key", "Buildings"],
    ["people", "People"],
    ["secrets", "Secrets"],
    ["edit", "Edit"],
  ] as const;
  const tabs = all.filter(([id]) => (id === "edit" ? !players : blocks.some((block) => chapter(block) === id)));
  const open = tabs.some(([id]) => id === tab) ? tab : "about";
  return (
    <Tabs<string> label="Gazetteer" tabs={tabs} value={open} onChange={setTab}>
      {open === "edit" ? (
        <LoreEditor recipe={recipe} onChange={onReword} />
      ) : open === "key" ? (
        <Key plan={plan} />
      ) : (
        <Prose blocks={blocks.filter((block) => chapter(block) === open)} />
      )}
    </Tabs>
  );
}

function Key({ plan }: { plan: CastlePlan }) {
  const link = useContext(SectionLink);
  const wards = [{ id: null, name: "Outside the walls" }, ...plan.wards];
  return (
    <div class="picks">
      {wards.flatMap(({ id, name }) => {
        const own = plan.key
          .filter(({ ward }) => ward === id)
          .map(({ piece, number, name }) => (
            <a key={piece} href={link?.(`piece-${piece}`)}>
              <span class="badge">{number}</span>
              {name}
            </a>
          ));
        const head = (
          <a key={name} class="eyebrow" href={link?.(id === null ? "outside" : `ward-${id}`)}>
            {name}
          </a>
        );
        return own.length > 0 ? [head, ...own] : [];
      })}
    </div>
  );
}

function Entry({ recipe, plan, players, section, onRename, onReword }: Props & { section: Section }) {
  const link = useContext(SectionLink);
  const keyed = plan.key.find(({ piece }) => section.id === `piece-${piece}`);
  const services = section.blocks.flatMap((block) => (block.is === "tabs" ? block.tabs : []));
  const [chosen, setTab] = useKept(`entry tab ${section.id}`, "About");
  const tab = services.some(([name]) => name === chosen) ? chosen : "About";
  const head = useRevealed<HTMLElement>();
  const isAbout = (block: Block) => block.is !== "tabs" && !(block.is === "section" && block.badge);
  const about = (
    <>
      {keyed && <Floors args={{ castle: recipe, players, piece: keyed.piece }} name={keyed.name} />}
      <Prose blocks={section.id === "outside" ? section.blocks : section.blocks.filter(isAbout)} />
      {keyed && !players && <LoreEditor recipe={recipe} piece={keyed.piece} onChange={onReword} />}
    </>
  );
  const service = services.find(([name]) => name === tab);
  return (
    <>
      <header ref={head} class="entry-head">
        <a class="row small up" href={link?.("")}>
          <Icon name="back" />
          {plan.name}
        </a>
        <div class="row">
          {section.badge && <span class="badge">{section.badge}</span>}
          {keyed || section.id.startsWith("ward-") ? (
            <Rename name={section.title} onRename={(name) => onRename(section.title, name)} />
          ) : (
            <h2>{section.title}</h2>
          )}
        </div>
        <p class="small faint">{section.note}</p>
      </header>
      {services.length === 0 ? (
        about
      ) : (
        <Tabs
          label={section.title}
          tabs={["About", ...services.map(([name]) => name)].map((name) => [name, name])}
          value={tab}
          onChange={setTab}
        >
          {tab === "Tournament" && <Tournament recipe={recipe} />}
          {service ? <Prose blocks={service[1]} /> : about}
        </Tabs>
      )}
    </>
  );
}

function Floors({ args, name }: { args: object; name: string }) {
  const svg = useAnswer<FloorPlans>("castle/floors", args).value?.svg;
  const [isLarge, setLarge] = useState(false);
  if (!svg) return null;
  const picture = <Emblem class="figure" svg={svg} alt={`The floors of ${name}`} />;
  return (
    <>
      <button type="button" class="floors" title="Enlarge" onClick={() => setLarge(true)}>
        {picture}
      </button>
      {isLarge && (
        <Dialog wide title={name} onClose={() => setLarge(false)}>
          {picture}
        </Dialog>
      )}
    </>
  );
}
