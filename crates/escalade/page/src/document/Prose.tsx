import { createContext, Fragment } from "preact";
import { useContext } from "preact/hooks";
import { Emblem } from "../ui/Emblem";
import { Facts } from "../ui/Facts";
import type { Block, Text } from "./blocks";
import "./prose.css";

/** Gives the address of a section, for links. */
export const SectionLink = createContext<((id: string) => string) | undefined>(undefined);

export function Words({ text }: { text: Text }) {
  const link = useContext(SectionLink);
  return (
    <>
      {text.map(({ words, tag: Tag, to }, place) => (
        <Fragment key={place}>
          {to && link ? <a href={link(to)}>{words}</a> : Tag ? <Tag>{words}</Tag> : words}
        </Fragment>
      ))}
    </>
  );
}

export function Prose({ blocks }: { blocks: Block[] }) {
  return (
    <div class="prose">
      {blocks.map((block, place) => (
        <One key={place} block={block} />
      ))}
    </div>
  );
}

function One({ block }: { block: Block }) {
  switch (block.is) {
    case "section":
      return (
        <section>
          <h3>
            {block.badge && <span class="badge">{block.badge}</span>}
            {block.title} {block.note && <small>{block.note}</small>}
          </h3>
          <Prose blocks={block.blocks} />
        </section>
      );
    case "paragraph":
    case "detail":
    case "quote":
      return (
        <p class={block.is}>
          <Words text={block.text} />
        </p>
      );
    case "aside":
      return (
        <p class="secret">
          <strong>{block.label}.</strong> <Words text={block.text} />
        </p>
      );
    case "list":
      return (
        <ul>
          {block.items.map((item, place) => (
            <li key={place}>
              <Words text={item} />
            </li>
          ))}
        </ul>
      );
    case "facts":
      return <Facts lines={block.lines.map(([label, text]) => [label, <Words text={text} />])} />;
    case "table":
      return <Table {...block} />;
    case "figure":
      return <Emblem class="figure" svg={block.svg} alt={block.caption} />;
    case "group":
      return <Prose blocks={block.blocks} />;
    case "tabs":
      return <Prose blocks={block.tabs.flatMap(([, blocks]) => blocks)} />;
  }
}

function Table({ heads, rows }: { heads: string[]; rows: Text[][] }) {
  return (
    <div class="scrolls">
      <table>
        {heads.some(Boolean) && (
          <thead>
            <tr>
              {heads.map((head) => (
                <th key={head}>{head}</th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map((row, place) => (
            <tr key={place}>
              {row.map((cell, column) => (
                <td key={column}>
                  <Words text={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
