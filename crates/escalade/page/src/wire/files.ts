// Made from the Rust types by `BLESS=1 cargo test --workspace --test api wire`.

export type Added = { file: FileName, kind: FileKind, };
export type FileKind = "castle" | "fight" | "army" | "realm" | "campaign" | "ground" | "outline" | "plan" | "rules" | "situation" | "scenario" | "tradition";
export type FileName = string;
export type Listing = { files: Array<SavedFile>, };
export type SavedAs = { file: FileName, };
export type SavedFile = { name: FileName, kind: FileKind, bytes: number, written_ms: number, };
