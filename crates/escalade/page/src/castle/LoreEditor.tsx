/** Forms for every person and text of a castle. Each edit is a step of its recipe. */
import { useAnswer } from "../engine/useAnswer";
import { Button } from "../ui/Button";
import { NumberField, Select, TextField } from "../ui/fields";
import { useKept } from "../ui/kept";
import { Problem } from "../ui/Problem";
import { counted } from "../ui/words";
import type { LoreField, LoreFields } from "../wire/castles";
import type { Recipe } from "./recipe";

const [LONGEST_NAME, LONGEST_TEXT] = [80, 2000];

interface Props {
  recipe: Recipe;
  onChange: (recipe: Recipe) => void;
}

/** What the engine would refuse is refused in its field, with no wait. */
function checked(typed: string, most: number): string {
  const line = typed.replace(/[\s\p{Cc}]+/gu, " ").trim();
  if ([...line].length > most) throw new Error(`Give up to ${most} characters.`);
  return line;
}

/** An empty value brings back the given one. A text may use a name that an earlier edit gave, so those edits stay. */
function reworded(recipe: Recipe, { id, kind }: LoreField, value: string): Recipe {
  const edits = recipe.lore ?? [];
  const isNeeded = ([own]: [string, string], place: number) =>
    own !== id || (value !== "" && kind === "name" && place + 1 < edits.length);
  const lore = edits.filter(isNeeded);
  return { ...recipe, lore: value ? [...lore, [id, value]] : lore };
}

function Control({ field, recipe, onChange }: Props & { field: LoreField }) {
  const { label, kind, value } = field;
  const change = (typed: string) =>
    onChange(reworded(recipe, field, checked(typed, kind === "text" ? LONGEST_TEXT : LONGEST_NAME)));
  if (kind === "sex") return <Select label={label} value={value} options={["man", "woman"]} onChange={change} />;
  if (kind === "age")
    return <NumberField label={label} value={Number(value)} max={1000} onChange={(age) => change(String(age))} />;
  return <TextField label={label} value={value} long={kind === "text"} onChange={change} />;
}

function Group({ name, fields, ...props }: Props & { name: string; fields: LoreField[] }) {
  const [isOpen, setOpen] = useKept(`lore group ${fields[0]?.id}`, false);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{name}</summary>
      {isOpen && (
        <div class="stack" role="group" aria-label={name}>
          {fields.map((field) => (
            <Control key={field.id} field={field} {...props} />
          ))}
        </div>
      )}
    </details>
  );
}

/** With a `piece`, only what is told of that. */
export function LoreEditor({ piece, ...props }: Props & { piece?: number }) {
  const { recipe, onChange } = props;
  const { value, error, busy } = useAnswer<LoreFields>("castle/lore", { castle: recipe });
  if (!value) return <Problem error={error} />;
  // Until the answer comes, the last edit stands as it was typed.
  const [id, typed = ""] = (busy && recipe.lore?.at(-1)) || [];
  const fields = value.fields.map((field) => (field.id === id ? { ...field, value: typed } : field));
  if (piece !== undefined) {
    const own = fields.filter((field) => field.piece === piece);
    return own.length > 0 ? <Group name="Edit its description" fields={own} {...props} /> : null;
  }
  const groups = new Map<string, LoreField[]>();
  for (const field of fields) groups.set(field.group, [...(groups.get(field.group) ?? []), field]);
  const forget = () => onChange({ ...recipe, lore: recipe.lore?.filter((_, place) => !value.idle.includes(place)) });
  return (
    <>
      <p class="small faint">A new name reaches every sentence. Empty a name or a text to bring back the given one.</p>
      {!busy && value.idle.length > 0 && (
        <div class="row warning" role="status">
          <p class="grow">
            This castle no longer has what {counted(value.idle.length, "edit")} of yours changed. Undo brings it back.
          </p>
          <Button onClick={forget}>Forget</Button>
        </div>
      )}
      {[...groups].map(([name, fields]) => (
        <Group key={fields[0]?.id} name={name} fields={fields} {...props} />
      ))}
    </>
  );
}

/** Any castle's lord and prisoner can be pinned, even a saved one's. */
export function PeoplePins({ recipe, onChange }: Props) {
  const pin = (key: "lord" | "title" | "prisoner", label: string) => {
    // An earlier edit of the same name would hide the pin, so it gives way, or becomes the lord that takes the title.
    const own = key === "prisoner" ? /^household\.prisoner\.name$/ : /^household\.(castellan|leader)\.name$/;
    const change = (typed: string) => {
      const edited = key === "title" ? recipe.lore?.findLast(([id]) => own.test(id))?.[1] : undefined;
      const lore = recipe.lore?.filter(([id]) => !own.test(id));
      onChange({ ...recipe, lord: edited ?? recipe.lord, [key]: checked(typed, LONGEST_NAME) || undefined, lore });
    };
    return <TextField label={label} value={recipe[key] ?? ""} hint="Any" onChange={change} />;
  };
  return (
    <details>
      <summary>People</summary>
      <div class="stack">
        {pin("lord", "Lord")}
        {pin("title", "Title")}
        {pin("prisoner", "Prisoner")}
      </div>
    </details>
  );
}
