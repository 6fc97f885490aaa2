import fc from "fast-check";
import { test } from "vitest";
import { wildcard } from "../../src/base/wildcard.ts";
import { analyse } from "../../src/shell/index.ts";
import { cases } from "../support/sandbox.js";

const SEEDED = { seed: 2026, numRuns: 800 };
const start = {
  cwd: "/app",
  env: { HOME: "/home/dev" },
  disk: { list: () => [], kind: () => undefined },
};
const deletesATree = (command) =>
  analyse(command, start).changes.some(({ action, reach }) => action === "delete" && reach);
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

const CONSTRUCTS = [
  (c) => `true && {\n${c}\n}`,
  (c) => `false || (\n${c}\n)`,
  (c) => `ls | {\n${c}\n} &`,
  (c) => `if true; then\n${c}\nfi`,
  (c) => `if false; then :; else\n${c}\nfi`,
  (c) => `while read line; do\n${c}\ndone`,
  (c) => `for x in 1 2; do\n${c}\ndone`,
  (c) => `case $A in *)\n${c}\n;; esac`,
  (c, n) => `f${n}() {\n${c}\n}; f${n}`,
  (c) => `echo "$(\n${c}\n)"`,
  (c) => `cat <(\n${c}\n)`,
  (c, n) => `cat <<E${n}\n$(\n${c}\n)\nE${n}`,
  (c, n) => `bash <<'E${n}'\n${c}\nE${n}`,
  (c) => `eval ${quoted(c)}`,
  (c) => `v=${quoted(c)}; eval "$v"`,
  (c) => `printf %s ${quoted(c)} | sh`,
  (c) => `trap ${quoted(c)} EXIT`,
  (c) => `find . -exec sh -c ${quoted(c)} \\;`,
  ...[
    "",
    "sudo -u a",
    "env A=1",
    "command",
    "exec",
    "nohup",
    "time",
    "timeout 5",
    "nice -n 1",
    "xargs",
    "npx",
  ].map((wrapper) => (c) => `${wrapper} sh -c ${quoted(c)}`),
];

const AS_DATA = [
  (c) => `echo ${quoted(c)}`,
  (c) => `git commit -m "${c.replace(/["$`\\]/g, "\\$&")}"`,
  (c) => `cat > notes <<'DATA'\n${c}\nDATA`,
  (c) => `grep -e ${quoted(c)} a`,
  (c) => c.replace(/^/gm, "# "),
];

const denied = fc
  .tuple(
    fc.constantFrom(
      ...cases("block-rm-rf")
        .filter((row) => row.expect === "deny")
        .map((row) => row.command),
    ),
    fc.array(fc.constantFrom(...CONSTRUCTS), { maxLength: 4 }),
  )
  .map(([command, constructs]) =>
    constructs.reduce((inner, wrap, depth) => wrap(inner, depth), command),
  );

test("a denied command stays denied inside any construct", () => {
  fc.assert(fc.property(denied, deletesATree), SEEDED);
});

test("quoted as data, it passes", () => {
  fc.assert(
    fc.property(
      denied,
      fc.constantFrom(...AS_DATA),
      (command, quote) => !deletesATree(quote(command)),
    ),
    SEEDED,
  );
});

test("no string makes the analysis throw", () => {
  const pieces =
    "rm -rf find -exec xargs sh -c eval cd trap python3 node parallel for in do done if then fi case esac " +
    "( ) { } [[ ]] $( ` ' \" \\ ; & | < > << <<< $ ${ = * ? [ ] ~ # , .. / x constructor __proto__";
  const token = fc.constantFrom(...pieces.split(" "), " ", " ", " ", "\n");
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc
      .array(token, { maxLength: 40, size: "max" })
      .chain((tokens) => fc.constantFrom(tokens.join(""), tokens.join(" "))),
  );
  fc.assert(
    fc.property(text, fc.constantFrom("posix", "powershell"), (command, dialect) =>
      Array.isArray(analyse(command, start, dialect).changes),
    ),
    { ...SEEDED, numRuns: 5000 },
  );
});

test("wildcards agree with the regex that they stand for", () => {
  const from = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
  fc.assert(
    fc.property(
      from(["a", "b", "*", "?", "[ab]", "[!a]"]),
      from(["a", "b", "c"]),
      (pattern, text) => {
        const regex = new RegExp(
          `^${pattern.replaceAll("?", ".").replaceAll("*", ".*").replaceAll("!", "^")}$`,
        );
        return wildcard(pattern)(text) === regex.test(text);
      },
    ),
    SEEDED,
  );
});
