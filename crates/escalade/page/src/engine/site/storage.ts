/** The saved files, in IndexedDB, which every tab and worker of the site shares. */
import { Fault } from "../transport";

export interface Listed {
  name: string;
  written_ms: number;
  bytes: number;
  opening: string;
}

export interface Changes {
  written: Listed[];
  removed: string[];
}

const [LIST, CONTENTS] = ["list", "contents"];

const BLOCKED = new Fault({
  cause: "this browser will not let the site save anything, so that was not done",
  remedy: "allow it to store data, and reload. Castles, exports, odds and forecasts work without",
});
const FULL = new Fault({
  cause: "the browser's storage is full, so that was not done",
  remedy: "download and delete some saved things, and try again. All that came before is saved",
});

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

let opened: Promise<IDBDatabase | undefined> | undefined;

function database() {
  const open = async () => {
    const request = indexedDB.open("escalade", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore(LIST, { keyPath: "name" });
      request.result.createObjectStore(CONTENTS);
    };
    const base = await settled(request);
    // A newer site, in another tab, can upgrade the storage only once every tab has let go of it.
    base.onversionchange = () => {
      base.close();
      opened = undefined;
    };
    // As when the user clears the site's data.
    base.onclose = () => (opened = undefined);
    return base;
  };
  return (opened ??= open().catch(() => undefined));
}

export async function isBlocked(): Promise<boolean> {
  return !(await database());
}

/** The list and some files' contents, as they were at one moment. */
export async function snapshot(names: string[]): Promise<{ files: Listed[]; contents: ArrayBuffer[] }> {
  const reading = (await database())?.transaction([LIST, CONTENTS]);
  if (!reading) return { files: [], contents: [] };
  const read = async (name: string) =>
    (await settled<ArrayBuffer | undefined>(reading.objectStore(CONTENTS).get(name))) ?? new ArrayBuffer(0);
  const [files, contents] = await Promise.all([
    settled<Listed[]>(reading.objectStore(LIST).getAll()),
    Promise.all(names.map(read)),
  ]);
  return { files, contents };
}

/** Makes all the changes or none. False if another tab has changed one of those files since `seen` was listed. */
export async function commit({ written, removed }: Changes, contents: ArrayBuffer[], seen: Listed[]): Promise<boolean> {
  const writing = (await database())?.transaction([LIST, CONTENTS], "readwrite");
  if (!writing) throw BLOCKED;
  const [list, store] = [writing.objectStore(LIST), writing.objectStore(CONTENTS)];
  const present = await settled<Listed[]>(list.getAll());
  const time = (files: Listed[], name: string) => files.find((file) => file.name === name)?.written_ms;
  if ([...written.map(({ name }) => name), ...removed].some((name) => time(present, name) !== time(seen, name)))
    return false;
  written.forEach((file, place) => {
    list.put(file);
    store.put(contents[place], file.name);
  });
  for (const name of removed) [list, store].forEach((own) => own.delete(name));
  return new Promise((resolve, reject) => {
    writing.oncomplete = () => resolve(true);
    writing.onabort = () => reject(writing.error?.name === "QuotaExceededError" ? FULL : BLOCKED);
  });
}
