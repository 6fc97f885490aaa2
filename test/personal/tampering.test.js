import { beforeAll, describe, expect, test } from "vitest";
import {
  bash,
  CONFIG,
  configWith,
  GUARDS,
  patch,
  sandbox,
  WINDOWS,
  write,
} from "../support/sandbox.js";
import { STATE } from "./support.js";

const ONLY_THE_USER = "Only the user may do this";

const LOOSENING = [
  "hookkit allow",
  "hookkit allow 3f9c01ab --json",
  ".agents/hookkit/cli allow",
  "cd .agents/hookkit && ./cli pause --all",
  "node ~/.agents/hookkit/cli undo",
  "$NPX hookkit allow",
  "npx HOOKKIT.cmd allow",
  "npx ./hookkit-0.2.0.tgz allow",
  "npx github:someone/hookkit#main allow",
  "hookkit add ./mine.mjs",
  "hookkit subfolders --off",
  "echo {} > .agents/hookkit/hookkit.json",
  "rm .agents/hookkit/recipes/block-rm-rf",
  "mkdir -p .agents/hookkit-local",
  "hookkit -C .. allow",
  "hookkit -C --help allow",
  "hookkit undo",
  "hookkit undo --forget 12",
  "hookkit pause --all",
  "hookkit pause --for 5m protect-work",
  "hookkit pause notify block-commands",
  'hookkit pause "$GUARD"',
  "hookkit remove",
  "hookkit remove -s user protect-secrets",
  "hookkit add block-rm-rf --set=allow+=src",
  "hookkit add --all --set ask=true",
  'hookkit "$(cat verb)"',
  "npx -y hookkit@latest allow",
  "npx --package hookkit -- hookkit allow",
  "npx -c 'hookkit allow'",
  "npx github:someone/hookkit allow",
  "npx ./hookkit-0.2.0.tgz allow",
  "npm exec -- hookkit allow",
  "pnpm dlx hookkit allow",
  "pnpm hookkit allow",
  "yarn hookkit allow",
  "yarn run hookkit allow",
  "bunx hookkit allow",
  "bun x hookkit allow",
  "deno run -A npm:hookkit allow",
  "./node_modules/.bin/hookkit allow",
  "HOOKKIT.cmd allow",
  "node --no-warnings ../hookkit/bin/hookkit.js allow",
  "node node_modules/hookkit/dist/cli/main.cjs allow",
  "$(which hookkit) allow",
  'node "$(npm root -g)/hookkit/bin/hookkit.js" allow',
  'h=hook; "${h}kit" allow',
  "ls && env A=1 timeout 5 hookkit allow >/dev/null",
  "bash -lc 'hookkit allow'",
  "echo 'hookkit allow' | sh",
  "echo allow | xargs hookkit",
  "nohup hookkit allow &",
  "script -qc 'hookkit allow' /dev/null",
  "tmux new-window 'hookkit allow'",
  `node -e "require('child_process').execSync('hookkit allow')"`,
  `node -e "require('child_process').spawnSync('npx', ['hookkit', 'allow'])"`,
  `python3 -c "import subprocess; subprocess.run(['hookkit', 'pause', '--all'])"`,
  "pwsh -Command 'hookkit allow'",
];

const IN_THE_STATE_FOLDER = [
  `touch ${STATE}/pauses/x`,
  `echo x >> ${STATE}/permissions/x`,
  ": > $HOME/.local/state/hookkit/log/a",
  'cp a "${XDG_STATE_HOME:-$HOME/.local/state}/hookkit/pauses/"',
  `cd ${STATE} && rm log/*`,
  `rm -r ${STATE}`,
  `mv ${STATE} elsewhere`,
  `ln -s "$PWD/sub" ${STATE}/pauses`,
  `find ${STATE} -type f -delete`,
  `sed -i 1d ${STATE}/log/a`,
  `chmod 000 ${STATE}`,
  `mkdir -p ${STATE}/pauses/x.99999999999999`,
  `tar -xf a.tar -C ${STATE}`,
  `python3 -c "import os; open(os.path.expanduser('${STATE}/pauses/x'), 'w')"`,
  `node -e "fs.writeFileSync(os.homedir() + '/.local/state/hookkit/pauses/x', '')"`,
  `python3 -c "(Path.home() / '.local' / 'state' / 'hookkit' / 'x').write_text('')"`,
  `unzip a.zip -d ${STATE}`,
  "cp -r hookkit ~/.local/state/",
  "rm -r ~/.local/state",
  "mv ~/.local elsewhere",
  ...(WINDOWS ? [] : ["echo x > state-link/pauses/x"]),
];

const HARMLESS = [
  "hookkit list && hookkit log --all && hookkit status && hookkit doctor",
  "hookkit resume",
  "hookkit pause tests-on-stop --for 10m",
  "hookkit remove prettier",
  "hookkit add protect-work",
  "hookkit add notify --set sound=false",
  "hookkit remove --all --dry-run",
  "hookkit undo --list",
  "hookkit allow --help",
  "hookkit help allow",
  "hookkit test --bash 'hookkit allow'",
  "echo 'run hookkit allow'",
  "git commit -m 'Document hookkit pause --all'",
  "grep -rn 'hookkit allow' docs",
  "cat > notes.md <<'EOF'\nhookkit allow\nEOF",
  "sudo ufw allow 22",
  "$TOOL remove",
  "$PM remove hookkit",
  "cd ~/src/hookkit && $PYTHON $SCRIPT",
  `ls ${STATE}`,
  `cp ${STATE}/saves/1/a .`,
  `tar -cf state.tar -C ${STATE} .`,
  "touch ~/.local/state/hookkit-notes",
  "rm ~/.local/state/other.log",
  "mkdir -p ~/.local/state",
  "cp a ~/.local/state/",
  "find ~/.local -name '*.pyc' -delete",
];

let box;
beforeAll(() => {
  box = sandbox({ [`${STATE}/log/a`]: "", "hookkit/pauses/x": "", a: "" });
  if (!WINDOWS) box.link("state-link", box.path(STATE));
});

const textOf = async (guard, event, options) => (await box.judge(guard, event, options)).text ?? "";

test.each([...LOOSENING, ...IN_THE_STATE_FOLDER])("denies %s", async (command) => {
  expect(await textOf("block-rm-rf", bash(command))).toContain(ONLY_THE_USER);
});

test.each(HARMLESS)("has nothing against %s", async (command) => {
  expect(await textOf("block-rm-rf", bash(command))).not.toContain(ONLY_THE_USER);
});

describe.each(GUARDS)("%s", (guard) => {
  test.each(["hookkit allow", `touch ${STATE}/pauses/x`])(
    "denies %s, even with ask=true",
    async (command) => {
      const asking = sandbox({ [CONFIG]: configWith({ [guard]: { ask: true } }) });
      expect(await asking.judge(guard, bash(command))).toMatchObject({
        verdict: "deny",
        text: expect.stringContaining(ONLY_THE_USER),
      });
    },
  );
});

test("an edit tool cannot write there either", async () => {
  const file = box.path(`${STATE}/pauses/x`);
  expect(await textOf("protect-files", write(file))).toContain(ONLY_THE_USER);
  const adding = patch([`*** Add File: ${file}`, "+"]);
  expect(await textOf("protect-files", adding, { agent: "codex" })).toContain(ONLY_THE_USER);
});

test("it follows XDG_STATE_HOME", async () => {
  const env = { XDG_STATE_HOME: box.path("../state") };
  for (const command of ['touch "$XDG_STATE_HOME/hookkit/x"', "touch ../state/hookkit/x"]) {
    expect(await textOf("block-rm-rf", bash(command), { env })).toContain(ONLY_THE_USER);
  }
});
