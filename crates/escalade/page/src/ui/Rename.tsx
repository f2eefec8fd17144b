import { useState } from "preact/hooks";
import { Button } from "./Button";
import { Input } from "./Input";

interface Props {
  name: string;
  /** An empty name asks for the one that was given. A promise that fails refuses the name. */
  onRename: (name: string) => unknown;
}

/** A heading that can be edited in place. */
export function Rename({ name, onRename }: Props) {
  const [isEditing, setEditing] = useState(false);
  return isEditing ? (
    <div class="grow field">
      <Input
        eager
        value={name}
        attributes={{ "aria-label": "New name" }}
        onCommit={(text) => onRename(text.trim())}
        onDone={() => setEditing(false)}
      />
    </div>
  ) : (
    <div class="row grow">
      <h2 class="grow">{name}</h2>
      <Button kind="quiet" icon="pencil" label={`Rename ${name}`} onClick={() => setEditing(true)} />
    </div>
  );
}
