import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { analysed, changesTable } from "./start.js";

const EXPANSIONS = [
  ["n=.env.example", `\${n/.example/} \${n//e/E} \${n/#./x} \${n/%e/x} \${n/e*a/-} \${n/z/y}`],
  ["n=a*b", `"\${n/"*"/-}" "\${n/\\*/-}" "\${n/*/-}"`],
  [
    "n=.env.example; i=1",
    `\${n:0:4} \${n:5} \${n: -3} \${n:(-3):2} \${n:1:-8} \${n:i:$i} \${n::2}`,
  ],
  ["n=aB.Cd", `\${n,,} \${n^^} \${n^} \${n,} \${n^^[ab]} \${n@U} \${n@L} \${#n}`],
  ["n=a/b.c.d", `\${n#*.} \${n##*.} \${n%.*} \${n%%.*}`],
  ["flags=-rf; name=flags", `\${!name} \${!name/r/}`],
  [`f=; : "\${f:=-r}"`, "$f"],
  ["a=(x y z); i=1", `\${a[1]} \${a[-1]} \${a[i]} \${#a[@]} "\${a[@]:1}" "\${a[@]/y/w}" \${!a[@]}`],
  ["a=(x y); a[1]=q; a+=(r); a[0]+=s", `"\${a[@]}"`],
  ["declare -A m=([k]='v w' [l]=x); m[n]=y; key=l", `"\${m[k]}" \${m[$key]} \${m[n]}`],
  ["declare -A m; m[k]=v", `"\${!m[@]}" "\${m[@]}"`],
  ["n=.env.example; printf -v f %.4s $n", `$f \${n:0:\${#n}-8}`],
  ["set -- a b c", `"\${@:2}" "\${@:1:1}" \${2/b/x}`],
  ["printf -v f '%s.local' .env", "$f"],
  ["IFS=: read -r a b <<< 'x:y:z'", "$a $b"],
  ["read a b c <<< '  x   y '", '$a $b "$c"'],
  ["IFS=, read -ra list <<< 'x,y'", `"\${list[@]}"`],
  ["mapfile -t lines <<< $'x y\\nz'", `"\${lines[@]}"`],
  ["v='x,y z'; IFS=,", "$v"],
];

// macOS has bash 3, which lacks half of these.
const hasBash5 = process.platform === "linux";

test.runIf(hasBash5).each(EXPANSIONS)("after %s, %s is what bash makes of it", (setUp, words) => {
  const script = `${setUp}; printf '%s\\n' ${words}`;
  const real = execFileSync("bash", ["-fc", script], { encoding: "utf8" });
  expect(analysed(script).runs.at(-1).argv.slice(2)).toEqual(real.split("\n").slice(0, -1));
});

describe("a value that is not known stays unknown", () => {
  changesTable([
    [`rm "\${X/a/b}"`, "delete …"],
    [`n=.env; rm "\${n:$X}"`, "delete …"],
    [`a=(x y); a[$X]=z; rm "\${a[0]}"`, "delete …"],
    [`: "\${f:=-r}"; rm "$f" src`, "delete src (all)"],
  ]);
});

describe("while read takes each known line", () => {
  changesTable([
    [`printf 'a\\nb\\n' | while read -r f; do rm "$f"; done`, "delete …", "delete a", "delete b"],
    [`while read f; do rm "$f"; done < list`, "delete …"],
  ]);
});
