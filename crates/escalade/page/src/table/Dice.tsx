import { Button } from "../ui/Button";

interface Props {
  label: string;
  count: number;
  sides: number;
  value: number[];
  onChange: (faces: number[]) => void;
}

/** A key for each face, to enter the dice that were rolled on the table. */
export function Dice({ label, count, sides, value, onChange }: Props) {
  return (
    <div class="stack" role="group" aria-label={label}>
      <p>
        <strong>
          {label}, {count}d{sides}:
        </strong>{" "}
        {Array.from({ length: count }, (_, nth) => value[nth] ?? "_").join(" ")}
      </p>
      <div class="table-keys">
        {Array.from({ length: sides }, (_, less) => (
          <Button key={less} disabled={value.length >= count} onClick={() => onChange([...value, less + 1])}>
            {less + 1}
          </Button>
        ))}
        <Button
          icon="back"
          label="Take back a die"
          disabled={value.length === 0}
          onClick={() => onChange(value.slice(0, -1))}
        />
      </div>
    </div>
  );
}
