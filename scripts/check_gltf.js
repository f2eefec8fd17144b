// Has the program write castles as glTF, and fails if Khronos's validator has an error or a warning for any of them.
// Usage: node scripts/check_gltf.js PROGRAM [ARGUMENT...]
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @typedef {{ severity: number, code: string, message: string, pointer?: string }} Issue */
/** @type {{ validateBytes(bytes: Uint8Array): Promise<{ issues: { messages: Issue[] } }> }} */
const validator = createRequire(import.meta.url)("gltf-validator");

const WARNING = 1;
const CASTLES = [
  "--seed 1 --wealth poorest",
  "--seed 2 --wealth middling --ground flat --rock 0 --moat wet",
  "--seed 3 --wealth rich --ground cliff --ruin",
  "--seed 4 --wealth grand --ground river",
  "--seed 5 --wealth rich --rock 2 --detail low",
  "--seed 6 --wealth poorest --style vaults --detail game",
];

const [program, ...first] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "escalade-"));
try {
  for (const options of CASTLES) {
    const file = join(folder, "castle.glb");
    execFileSync(program, [...first, "castle", ...options.split(" "), "-o", file]);
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)));
    for (const issue of issues.messages.filter(({ severity }) => severity <= WARNING)) {
      console.error(`castle ${options}: ${issue.pointer ?? ""}: ${issue.code}: ${issue.message}`);
      process.exitCode = 1;
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
