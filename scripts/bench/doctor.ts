import { readFileSync } from "node:fs";
import { type HardScript, hardScripts } from "./hard-scripts.ts";
import { row, timeAll } from "./measure.ts";
import { cli, type Job, makeProject, type Setting } from "./scratch.ts";

const RUNNERS: Record<string, string> = {
  sh: "bash",
  js: "node",
  py: "python3",
  rb: "ruby",
  ps1: "pwsh -File",
};
const EVENTS = ["PreToolUse", "PostToolUse", "Stop"];
const MIXES = 4;

/** doctor on every hard script of 100 KB, then on the slowest of them at 1 MB. */
export function doctor({ top }: Setting): void {
  const app = makeProject(top, "doctor", ["git-context"]);
  const on = ({ extension, text }: Omit<HardScript, "name">, copies = 1): Job => ({
    ...cli(app, "doctor"),
    before() {
      const hooks = Array.from({ length: copies }, (_, n) => ({
        type: "command",
        command: `${RUNNERS[extension]} "$CLAUDE_PROJECT_DIR/a.${extension}" ${n}`,
      }));
      const groups = Object.fromEntries(EVENTS.map((event) => [event, [{ hooks }]]));
      app.write(".claude/settings.json", JSON.stringify({ hooks: groups }));
      app.write(`a.${extension}`, text);
    },
  });

  const [small, large] = [hardScripts(100_000, MIXES), hardScripts(1_000_000, MIXES)];
  const times = timeAll(Object.fromEntries(small.map((script, n) => [n, on(script)])), 1);
  const slowest = Object.entries(times)
    .sort(([, a], [, b]) => b - a)
    .slice(0, 5);
  console.log(`the slowest of ${small.length} hard scripts, at 1 MB:`);
  for (const [index] of slowest) {
    const [tenth, whole] = [small[Number(index)], large[Number(index)]];
    if (!tenth || !whole) continue;
    const ms = timeAll({ tenth: on(tenth), whole: on(whole) }, 3);
    const name = `${whole.extension} ${whole.name}`.slice(0, 36);
    row(name, ms.whole, ms.tenth, "ms", `a tenth of it (${ms.tenth.toFixed(0)} ms)`);
  }

  const bundle = { extension: "js", text: readFileSync("dist/cli/main.cjs", "utf8") };
  const ms = timeAll({ few: on(bundle), many: on(bundle, 100) }, 3);
  const size = `${Math.round(bundle.text.length / 1000)} KB`;
  row(`a bundle of ${size}, 300 handlers`, ms.many, ms.few, "ms", "3 handlers");
}
