import { useState } from "preact/hooks";
import { ask, download, WHERE_SAVED } from "../engine";
import { useFiles } from "../engine/lists";
import type { FileKind, SavedFile } from "../wire/files";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon, type IconName } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import { FilePicker } from "./FilePicker";
import { linkTo } from "./opening";
import "./saved.css";

const KINDS: Record<FileKind, [icon: IconName, name: string]> = {
  castle: ["castle", "Castle"],
  fight: ["swords", "Fight"],
  army: ["shield", "Army"],
  realm: ["map", "Realm"],
  campaign: ["flag", "Campaign"],
  ground: ["map", "Elevation"],
  plan: ["tower", "Plan"],
  outline: ["corners", "Outline"],
  tradition: ["tower", "Tradition"],
  situation: ["dice", "Situation"],
  scenario: ["swords", "Scenario"],
  rules: ["gavel", "House rules, in force until deleted"],
};

function described({ kind, bytes, written_ms }: SavedFile): string {
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  const when = new Date(written_ms).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return [KINDS[kind][1], when, size].join(" · ");
}

export function SavedScreen() {
  const { files, error, value, reload } = useFiles();
  const [doomed, setDoomed] = useState<string>();
  const remove = async () => {
    await ask("files/remove", { file: doomed });
    setDoomed(undefined);
    reload();
  };
  return (
    <div class="sheet saved">
      <header class="row wrap spread">
        <div>
          <h1>Saved things</h1>
          <p class="faint">{WHERE_SAVED}</p>
        </div>
        <FilePicker>Open a file…</FilePicker>
      </header>
      <Problem error={error} />
      {value && files.length === 0 && (
        <div class="card empty">
          <Icon name="folder" />
          <h2>Nothing is saved yet</h2>
          <p>Armies, fights and campaigns are saved as you go. A castle is saved when you press Save.</p>
        </div>
      )}
      {files.length > 0 && (
        <ul class="card">
          {files.map((file) => (
            <li key={file.name} class="row">
              <a class="row grow" href={linkTo(file.name, file.kind)}>
                <Icon name={KINDS[file.kind][0]} />
                <span>
                  <strong>{file.name}</strong>
                  <br />
                  <span class="small faint">{described(file)}</span>
                </span>
              </a>
              <Button
                kind="quiet"
                icon="download"
                label={`Download ${file.name}`}
                onClick={() => download("files/download", { file: file.name })}
              />
              <Button kind="quiet" icon="trash" label={`Delete ${file.name}`} onClick={() => setDoomed(file.name)} />
            </li>
          ))}
        </ul>
      )}
      {doomed && (
        <Dialog title={`Delete ${doomed}?`} onClose={() => setDoomed(undefined)}>
          <p>This cannot be undone.</p>
          <div class="row">
            <Button kind="danger" icon="trash" onClick={remove}>
              Delete
            </Button>
            <Button onClick={() => setDoomed(undefined)}>Keep it</Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
