import { useEffect, useState } from "preact/hooks";
import { useListener } from "../ui/useListener";
import { bringIn } from "./opening";

let taker: ((file: File) => boolean) | undefined;

/** Gives a screen the first look at each file that is dropped. It returns true for one that it takes. */
export function useDrop(take: (file: File) => boolean): void {
  useEffect(() => {
    taker = take;
    return () => (taker = undefined);
  });
}

/** Lets a file be dropped anywhere on the page. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  const handle = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover" || event.relatedTarget !== null);
    if (event.type === "drop") {
      const files = [...event.dataTransfer.files].filter((file) => !taker?.(file));
      if (files.length > 0) void bringIn(files);
    }
  };
  useListener("dragover", handle);
  useListener("dragleave", handle);
  useListener("drop", handle);
  return isOver ? (
    <div class="drop-zone">
      <h2>Drop an elevation file, an army, house rules, or anything saved</h2>
    </div>
  ) : null;
}
