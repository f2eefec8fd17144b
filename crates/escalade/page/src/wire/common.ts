// Made from the Rust types by `BLESS=1 cargo test --workspace --test api wire`.

export type Block = { "is": "section", id: string, badge: string | null, title: string, note: string | null, blocks: Array<Block>, } | { "is": "paragraph", text: Array<Span>, } | { "is": "detail", text: Array<Span>, } | { "is": "quote", text: Array<Span>, } | { "is": "aside", label: string, text: Array<Span>, } | { "is": "list", items: Array<Array<Span>>, } | { "is": "facts", lines: Array<[string, Array<Span>]>, } | { "is": "table", heads: Array<string>, rows: Array<Array<Array<Span>>>, } | { "is": "figure", caption: string, svg: string, } | { "is": "group", blocks: Array<Block>, } | { "is": "tabs", tabs: Array<[string, Array<Block>]>, };
export type Explanation = { file?: string | null, place?: string | null, cause: string, remedy: string, fields?: { name: string, value: string | null }[], };
export type Extent = { min: [number, number], max: [number, number], };
export type PlanPicture = { svg: string, bounds: Extent, };
export type Refusal = { error: Explanation, };
export type Span = { words: string, tag?: "strong" | "em" | "code", to?: string, };
