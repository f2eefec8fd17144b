/** The tradition, climate and voice of a castle or a realm. */
import { useFiles } from "../engine/lists";
import { controlsOf } from "../ui/controls";
import { named, type Option } from "../ui/fields";

export const TRADITIONS = ["western", "northern", "levantine", "dread"];
export const CLIMATES = ["temperate", "arid", "boreal"];
const USUAL: Option<string> = ["", "Usual"];

interface Words {
  tradition?: string;
  climate?: string;
  voice?: string;
}

interface Props {
  value: Words;
  onChange: (changes: Words) => void;
  /** Further choices of tradition. */
  more?: [string, string][];
}

export function Traditions({ value, onChange, more = [] }: Props) {
  const { files } = useFiles("tradition");
  const { word } = controlsOf(value, onChange);
  const listed = [...TRADITIONS, ...more.map(([word]) => word)];
  const own = [value.tradition, ...files.map(({ name }) => name)].filter((name) => name && !listed.includes(name));
  return (
    <div class="fields pairs">
      {word("tradition", [USUAL, ...TRADITIONS, ...more, ...named(own)])}
      {word("climate", [USUAL, ...CLIMATES])}
      {word("voice", [USUAL, "plain", "wry", "grim"])}
    </div>
  );
}
