import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { finderOf, withPlaceholders } from "../../src/secrets/mask.ts";
import { bash, CONFIG, configWith, sandbox, withRecipe } from "../support/sandbox.js";

// All values here are made up.

const KEY = "live_q7c1f94be02a6d385Z";
const ODD = 'a+b/q7"51e0b7&c= d';
const SPARE = "tok-9d43a8f26b7Zq1";
const ENV = `PORT=3000\nBUCKET=acme-uploads-2024\nDB_PASSWORD=postgres\n# old: ${SPARE}\nAPI_KEY=${KEY}\nSMTP_PASSWORD='${ODD}'\n`;

function project(files) {
  const box = sandbox({
    ".gitignore": ".env\nlocal.json\n",
    [CONFIG]: configWith({ "protect-secrets": {} }),
    ...files?.committed,
  });
  box.commit();
  for (const [file, text] of Object.entries({ ".env": ENV, ...files?.loose }))
    box.write(file, text);
  return box;
}

const ran = (stdout) => ({
  ...bash("make", "PostToolUse"),
  tool_response: { stdout, stderr: "", interrupted: false },
});
const shown = async (box, text, options) =>
  (await box.judge(undefined, ran(text), options)).answer.hookSpecificOutput?.updatedToolOutput
    .stdout;
const base64 = (text) => Buffer.from(text).toString("base64");

describe("after a tool", () => {
  test.each([
    [`key=${KEY};`, "key=[hidden: API_KEY];"],
    [JSON.stringify({ p: ODD }), '{"p":"[hidden: SMTP_PASSWORD]"}'],
    [`?${new URLSearchParams({ p: ODD })}&q=1`, "?p=[hidden: SMTP_PASSWORD]&q=1"],
    [`/${encodeURIComponent(ODD)}/`, "/[hidden: SMTP_PASSWORD]/"],
    [`a\n${KEY.slice(0, 9)}\r\n\u001b[31m${KEY.slice(9)}\nb`, "a\n[hidden: API_KEY]\nb"],
    ...["", "a", "ab"].map((user) => [
      base64(`${user}:${KEY}`),
      expect.stringMatching(/^.{0,5}\[hidden: API_KEY\].{0,4}$/),
    ]),
    ["postgres on 3000, for acme-uploads-2024", undefined],
  ])("%j is shown as %j", async (text, masked) => {
    expect(await shown(project(), text)).toEqual(masked);
  });

  test.each([
    ["apps/web/a/b/.env.local", `\uFEFFAUTH_SECRET=${SPARE} # ours\r\n`],
    ["apps/web/.env", `DATABASE_URL=postgres://app:${SPARE}@db/app\n`],
    ["local.json", `{"auth":{"refresh_token":"${SPARE}"}}`],
    ["config/master.key", `${SPARE.slice(4).repeat(3)}\n`, SPARE.slice(4).repeat(3)],
    ["~/.aws/credentials", `[default]\naws_secret_access_key = ${SPARE}\n`],
    ["~/.netrc", `machine example.com password ${SPARE} login dev\n`],
    ["~/.pgpass", `db:5432:app:app:${SPARE}\n`],
    ["~/.docker/config.json", `{"auths":{"r":{"auth":"${base64(`dev:${SPARE}`)}"}}}`],
    [
      "~/.ssh/id_ed25519",
      "-----BEGIN OPENSSH PRIVATE KEY-----\nmadeupLine1madeup\n-----END OPENSSH PRIVATE KEY-----\n",
      "madeupLine1madeup",
    ],
  ])("a value in %s is known", async (file, text, value = SPARE) => {
    expect(await shown(project({ loose: { [file]: text } }), `a ${value} b`)).toMatch(
      /^a \[hidden: \S+\] b$/,
    );
  });

  test("a variable of the agent's is known by its name, or as a URL's password", async () => {
    const box = project();
    const under = (env) => shown(box, SPARE, { env });
    expect([
      await under({ DEPLOY_TOKEN: SPARE }),
      await under({ PROXY: `http://a:${SPARE}@b` }),
      await under({ BUILD_ID: SPARE }),
    ]).toEqual(["[hidden: DEPLOY_TOKEN]", "[hidden: PROXY]", undefined]);
  });

  test.each([
    ["a committed template has it", { committed: { ".env.example": `API_KEY=${KEY}\n` } }, KEY],
    ["git tracks its file", { committed: { ".env.test": `A_TOKEN=${SPARE}\n` } }, SPARE],
    [
      "it is in a fixture that git does not ignore",
      { loose: { "fixture.json": `{"token":"${SPARE}"}` } },
      SPARE,
    ],
    ["it is a path", { loose: { ".env": "SIGNING_KEY=./keys/dev1.pem\n" } }, "./keys/dev1.pem"],
    [
      "it is its own user's name",
      { loose: { ".env": "DB_USER=shop_dev1\nDB_PASSWORD=shop_dev1\n" } },
      "shop_dev1",
    ],
  ])("a value stays if %s", async (_why, files, value) => {
    expect(await shown(project(files), value)).toBeUndefined();
  });

  test("where nothing can be masked, the user hears which secret to replace, and it is logged", async () => {
    const box = project();
    const { text } = await box.judge(undefined, {
      ...bash("make", "PostToolUseFailure"),
      error: `Exit code 1\n${KEY}`,
    });
    expect(text).toMatch(/API_KEY from \.env.*Replace/);
    expect(JSON.parse((await box.must("log --json")).out).entries).toMatchObject([
      { verdict: "leak" },
    ]);
  });

  test("any text keeps all but its secrets", () => {
    const secret = fc.stringMatching(/^[A-Z]{8,12}$/);
    const filler = fc.string({ unit: fc.constantFrom("a", " ", "\n", "\r\n", "é", "\u001b[0m") });
    fc.assert(
      fc.property(fc.array(fc.tuple(filler, secret)), filler, (pairs, end) => {
        const text = pairs.map(([before, value]) => `${before} ${value} `).join("") + end;
        const hits = finderOf(pairs.map(([, value]) => ({ name: "X", value })))(text);
        expect(withPlaceholders(text, hits)).toBe(text.replace(/[A-Z]+/g, "[hidden: X]"));
      }),
      { seed: 27 },
    );
  });
});

describe.runIf(process.platform === "linux")("the trap for a failed command", () => {
  async function run(command) {
    const box = withRecipe("protect-secrets", { ".env": ENV, "env.sh": "" });
    await box.fire(
      "protect-secrets",
      { hook_event_name: "SessionStart" },
      { env: { CLAUDE_ENV_FILE: box.path("env.sh") } },
    );
    const { code } = await box.run("sh", [
      "-c",
      'bash -c "$0" >../out 2>&1',
      `${box.read("env.sh")}\n${command}`,
    ]);
    return [code, box.read("../out")];
  }

  test.concurrent.each([
    [`cd ..; echo ${KEY}; exit 3`, 0, `${KEY}\n\nThe command failed with exit code 3.\n`],
    [`echo ${KEY}`, 0, `${KEY}\n`],
    ["echo broken; exit 3", 3, "broken\n"],
    ["set -eux; false", 1, "+ false\n"],
  ])("%s exits %d", async (command, code, output) =>
    expect(await run(command)).toEqual([code, output]),
  );
});

describe("hookkit itself", () => {
  test("passes on no key that a failing test prints, with or without protect-secrets", async () => {
    const box = project({
      committed: { [CONFIG]: configWith({ "tests-on-stop": { command: "cat .env; exit 1" } }) },
    });
    const { text } = await box.judge(undefined, { hook_event_name: "Stop" });
    expect(text).toContain("API_KEY=[hidden: API_KEY]");
  });

  test.each([
    `git push --force; ./deploy ${KEY}`,
    `rm notes.md; ./deploy ${KEY}`,
    "echo BASIC_AUTH=admin:madeupvalue >> .env",
    "cat > .env <<EOF\nPEPPERS=madeupvalue\nEOF",
  ])("stores no value of %j", async (command) => {
    const recipes = {
      "protect-work": { disposable: [".env"] },
      "protect-files": {},
      "log-bash": { before: true },
    };
    const box = project({
      committed: { [CONFIG]: configWith(recipes) },
      loose: { "notes.md": "x\n" },
    });
    await box.judge(undefined, bash(command));
    const stored = Object.entries(box.tree()).filter(([name]) => name.startsWith("home"));
    expect(JSON.stringify(stored)).toContain(command.slice(0, 6));
    expect(JSON.stringify(stored)).not.toMatch(new RegExp(`${KEY}|madeupvalue`));
  });
});

describe("before a call", () => {
  const writing = (file_path, content) => ({
    tool_name: "Write",
    tool_input: { file_path, content },
  });
  const files = { loose: { "pay.js": `const key = "${KEY}";\n` } };

  test.each([
    [
      writing(".env", "PORT=4000\nAPI_KEY=[hidden: API_KEY]\n"),
      "a placeholder over the real value of API_KEY",
    ],
    [writing("pay.js", 'const key = "[hidden: API_KEY]"; // ours\n'), "a placeholder"],
    [bash("cat > .env <<EOF\nAPI_KEY=[hidden: API_KEY]\nEOF"), "a placeholder"],
    [writing("README.md", `Use ${KEY}`), "the real value of API_KEY into `README.md`"],
    [writing("README.md", "Values show as [hidden: API_KEY]"), undefined],
    [writing("pay.js", `const apiKey = "${KEY}";\n`), undefined],
    [writing(".env.production", `API_KEY=${KEY}\n`), undefined],
    [bash(`sed -i 's/"${KEY}"/process.env.API_KEY/' pay.js`), undefined],
  ])("%j: %s", async (event, reason) => {
    const { text } = await project(files).judge(undefined, event);
    expect(text).toEqual(reason && expect.stringContaining(reason));
    expect(text ?? "").not.toContain(KEY);
  });

  test("a denied read carries the file with only its harmless values", async () => {
    const box = project();
    fs.appendFileSync(box.path(".env"), 'CERT="a\nINNER=1\nb"\nMIIEq7c1f94be0=\nnot a setting\n');
    const { text } = await box.judge(undefined, {
      tool_name: "Read",
      tool_input: { file_path: ".env" },
    });
    const hidden = ["BUCKET", "DB_PASSWORD", "API_KEY", "SMTP_PASSWORD", "CERT"].map(
      (name) => `${name}=[hidden: ${name}]`,
    );
    expect(text.split("\n").slice(1, -1)).toEqual(["PORT=3000", ...hidden]);
  });
});

test.each([
  [true, "/wJalrXUtnFEMI/K7MDENG/bPxRfiCYMADEUP9"],
  [true, "83920174"],
  [false, "86400000"],
  [false, "/Users/dev/Library/Keys/signing"],
  [false, "C:/Users/dev/keys/signing"],
])(
  "it is %s that the secret %s is hidden, in output and in a session's last words",
  async (isHidden, value) => {
    const box = sandbox({ ".env": `DB_PASSWORD=${value}\n`, ".gitignore": ".env\n" });
    const { out } = await box.judge("protect-secrets", {
      ...bash("make", "PostToolUse"),
      tool_response: { stdout: `got ${value}` },
    });
    await box.judge("track-sessions", {
      hook_event_name: "Stop",
      last_assistant_message: `got ${value}`,
    });
    expect(
      [out, (await box.must("status")).out].map((text) => text.includes("[hidden: DB_PASSWORD]")),
    ).toEqual([isHidden, isHidden]);
  },
);

test.each([
  [
    "deploy_key",
    `-----BEGIN RSA PRIVATE KEY-----\n${"Zm9vYmFy0".repeat(7)}\n-----END RSA PRIVATE KEY-----\n`,
  ],
  ["prod.env.restored", `API_KEY=${"Zm9vYmFy0".repeat(7)}\n`],
])("%s is secret by what it holds", async (name, content) => {
  const box = sandbox({ [name]: content, ".gitignore": `${name}\n` });
  const { out } = await box.judge("protect-secrets", {
    ...bash("make", "PostToolUse"),
    tool_response: { stdout: content },
  });
  expect(out).toContain("[hidden: ");
  expect((await box.judge("protect-secrets", bash(`cat ${name}`))).verdict).toBe("deny");
});

test.each([
  ["pass", "sed -n 's/^PORT=//p' .env"],
  ["deny", "sed -n 's/^API_KEY=//p' .env"],
  ["pass", `awk -F= '$1=="PORT"{print $2}' .env`],
  ["deny", `awk -F_ '$1=="API"{print $2}' .env`],
])("a search for one value gets %s: %s", async (verdict, command) => {
  const box = sandbox({ ".env": "PORT=3000\nAPI_KEY=k8Hq2LmZx9Rt4Vw7\n", ".gitignore": ".env\n" });
  expect((await box.judge("protect-secrets", bash(command))).verdict).toBe(verdict);
});

test("a setting that only has a secret's word in its name is not hidden", async () => {
  const box = sandbox({
    ".env": "TOKEN_MODEL=cl100k_base\nPASSWORD_HASHER=argon2id\n",
    ".gitignore": ".env\n",
  });
  const { out } = await box.judge("protect-secrets", {
    ...bash("make", "PostToolUse"),
    tool_response: { stdout: "cl100k_base argon2id" },
  });
  expect(out).toBe("");
});
