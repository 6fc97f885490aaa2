import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { redact } from "../../src/secrets/redaction/index.ts";
import { bash, SETTINGS, sandbox, WINDOWS, withRecipe } from "../support/sandbox.js";

const LOG = "~/.claude/bash-log.jsonl";
const lines = (box, file = LOG) => box.read(file).trimEnd().split("\n").map(JSON.parse);

describe.concurrent("the log", () => {
  test("has a line for each command, failed ones too, and is private", async () => {
    const box = sandbox();
    await box.judge("log-bash", bash("echo 'a'\nls", "PostToolUse"));
    await box.judge("log-bash", bash("TOKEN=made-up false", "PostToolUseFailure"));
    const common = { time: expect.stringMatching(/^\d{4}-.*Z$/), session: "s1", cwd: box.root };
    expect(lines(box)).toEqual([
      { ...common, cmd: "echo 'a'\nls", ok: true },
      { ...common, cmd: "TOKEN=[redacted] false", ok: false },
    ]);
    if (!WINDOWS) expect(fs.statSync(box.path(LOG)).mode & 0o777).toBe(0o600);
  });

  test("takes its options", async () => {
    const box = withRecipe(
      "log-bash",
      { "sub/keep": "" },
      { set: ["before=true", "redact=false", "file=logs/a.jsonl"] },
    );
    expect(Object.keys(box.json(SETTINGS).hooks)).toEqual(["PreToolUse"]);
    await box.fire("log-bash", { ...bash("TOKEN=made-up"), cwd: box.path("sub") }, { cwd: "sub" });
    expect(lines(box, "logs/a.jsonl")).toEqual([
      { time: expect.any(String), session: "s1", cwd: box.path("sub"), cmd: "TOKEN=made-up" },
    ]);
  });

  test("a full log is renamed, and writers at that moment lose nothing", async () => {
    const old = `${JSON.stringify({ cmd: "x".repeat(10 * 2 ** 20) })}\n`;
    const box = withRecipe("log-bash", { [LOG]: old });
    const commands = ["a", "b", "c", "d"];
    await Promise.all(commands.map((each) => box.fire("log-bash", bash(each, "PostToolUse"))));
    await box.judge("log-bash", bash("e", "PostToolUse"));
    const names = fs.readdirSync(box.path("~/.claude")).sort();
    expect(names[0]).toMatch(/^bash-log\.\d{4}-\d\d-\d\dT\d{9}Z-\d+\.jsonl$/);
    const logged = names.flatMap((name) => lines(box, `~/.claude/${name}`));
    expect(logged.map(({ cmd }) => cmd[0]).sort()).toEqual([...commands, "e", "x"]);
    expect(box.read(LOG).length).toBeLessThan(2000);
  });

  test("characters that reverse text are escaped, and read back the same", async () => {
    const box = sandbox();
    await box.judge("log-bash", bash("echo \u202Ea\u009B", "PostToolUse"));
    expect(box.read(LOG)).toContain("echo \\u202ea\\u009b");
    expect(lines(box)[0].cmd).toBe("echo \u202Ea\u009B");
  });

  test("a log that cannot be written blocks nothing", async () => {
    const box = withRecipe("log-bash", { "a/keep": "" }, { set: ["file=a"] });
    expect(await box.fire("log-bash", bash("ls", "PostToolUse"))).toMatchObject({
      code: 0,
      text: expect.stringContaining("log-bash failed"),
    });
  });

  test("forty writers at once lose nothing", async () => {
    const box = withRecipe("log-bash");
    const commands = Array.from({ length: 40 }, (_, n) => `echo ${n} ${"x".repeat(40_000)}`);
    await Promise.all(
      commands.map((command) => box.fire("log-bash", bash(command, "PostToolUse"))),
    );
    expect(
      lines(box)
        .map(({ cmd }) => cmd)
        .sort(),
    ).toEqual(commands.sort());
  });
});

// Each secret is made up. § marks where it stands, and what must be left.
test.each([
  "DB_PASSWORD=§ ./migrate",
  "export PGPASSWORD='§'; psql",
  'STRIPE_SECRET_KEY="§" npm start',
  "MYSQL_PWD=§ mysql",
  "bash -c 'API_KEY=§ run'",
  'ssh host "TOKEN=§"',
  "login --password § --user a",
  "login --api-key=§ && ls",
  "java -Ddb.password=§ -jar a.jar",
  "npm config set //host/:_authToken=§",
  "aws configure set aws_secret_access_key §",
  "psql postgres://app:§@db:5432/app",
  "git clone https://§@example.com/a.git",
  "curl 'https://example.com/?access_token=§&page=2'",
  'curl -H "Authorization: Bearer §" example.com',
  "curl -H 'authorization: §' example.com",
  "curl -H 'X-Api-Key: §' example.com",
  "curl -u me:§ example.com",
  `curl -d '{"user":"a","password":"§"}' example.com`,
  'curl -d "{\\"clientSecret\\": \\"§\\"}" example.com',
  "mysql -u root -p§ app",
  "docker login -u a -p § example.com",
  "cat > a.yml <<EOF\n  password: §\nEOF",
  "cat > a.yml <<EOF\n- token: § # ours\nEOF",
  "cat > credentials <<EOF\naws_secret_access_key = §\nEOF",
  "curl -H Authorization:§ example.com && git push --force",
  `fetch(url, { headers: { Authorization: "Bearer §" } })`,
  "curl -s \\\n  -su me:§ example.com",
  "git clone https://me@example.com:§@example.com/a.git",
  "psql postgres://app:§@db/app",
  "login --password \\\n  § && ls",
  "SSHPASS=§ ssh host",
  "API_KEYS=§ run",
  "keytool -storepass § -list",
  'docker run -e "DB_PASSWORD=§" app',
  'sh -c "TOKEN=§ git push --force"',
  "az login -u dev -p §",
  "az login --service-principal \\\n  -p § --tenant a",
  "twine upload -u dev -p § dist/*",
  "helm registry login -p § example.com",
  "oc login -p=§; ls",
  "some-tool sync -u dev -p § && ls",
  "some-tool -p § --username dev",
  "mongosh --host db -p §",
  "sqlcmd -S db -U sa -P § -Q 'select 1'",
  "sshpass -p § ssh -p 22 host",
  "7z a -p§ a.7z src",
  "redis-cli -a § ping",
  "gh secret set DEPLOY --body §",
  "gh auth login --with-token <<< §",
  "docker login -u a --password-stdin example.com <<<§ && ls",
  "docker login --password-stdin < <(echo §)",
  "echo § | docker login --password-stdin",
  "cd a && printf '%s' § |\n  helm registry login example.com --password-stdin",
  "echo -n § | sudo -S true",
  "echo § | sudo chpasswd",
  "echo § | npx wrangler secret put KEY",
  "gh auth login --with-token <<'EOF'\n§\nEOF\nls",
  "cat <<EOF | docker login --password-stdin\n§\nEOF",
  'echo "machine x login dev password §" > f',
  "printf 'machine x\\nlogin dev\\npassword §\\n' > f",
  "cat > .netrc <<EOF\nmachine x\n  login dev\n  password §\nEOF",
  `node -e "fs.appendFileSync('.env','SEED=§')"`,
  `python3 -c "open('.env','a').write('SEED=§')"`,
  'printf "SEED=%s\\n" § >> .env',
  "setx API_KEY §",
  'setx /M "DB_PASSWORD" § && dir',
  "launchctl setenv GITHUB_TOKEN §",
  "set -gx NPM_TOKEN §",
  "git config --global github.token §",
  "poetry config pypi-token.pypi §",
  "dotnet user-secrets set Db:Password § --project a",
  "ngrok config add-authtoken §",
])("hides the secret in %j", (command) => {
  expect(redact(command.replace("§", "s3cr3t-Value0123456789"))).toBe(
    command.replace("§", "[redacted]"),
  );
});

test.each([
  ["ghp_", 36],
  ["github_pat_", 40],
  ["sk-ant-api03-", 40],
  ["sk-", 48],
  ["xoxb-", 30],
  ["glpat-", 20],
  ["npm_", 36],
  ["AKIA", 16],
])("hides a token that starts with %s", (prefix, length) => {
  expect(redact(`echo ${prefix}${"A1".repeat(length / 2)} | x`)).toBe("echo [redacted] | x");
});

test("hides a quoted value whole, and a private key", () => {
  expect(redact('PASSWORD="two \\" words" a')).toBe('PASSWORD="[redacted]" a');
  expect(redact('docker run -e "PASSWORD=two; words" a')).toBe(
    'docker run -e "PASSWORD=[redacted]" a',
  );
  expect(redact("psql postgres://app:a/b@db/app")).toBe("psql postgres://app:[redacted]@db/app");
  expect(redact("az login -p 'two; words' -o json")).toBe("az login -p [redacted] -o json");
  expect(redact(`psql -c "ALTER USER a WITH PASSWORD 'b'"`)).not.toContain("'b'");
  expect(redact('[Environment]::SetEnvironmentVariable("API_KEY", "a")')).not.toContain('"a"');
  expect(redact("TOKEN=${TOKEN:-abc} a")).toBe("TOKEN=[redacted] a");
  expect(redact("-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----")).not.toContain(
    "abc",
  );
});

test.each([
  'git commit -m "fix the password reset: token: expired"',
  "grep -rn 'password' src && ls keys/",
  "docker login --password-stdin -u me",
  "ssh -i ~/.ssh/key -p 2222 git@example.com",
  "git clone ssh://git@example.com/a.git",
  "sort --key=2,2n a",
  "run --max-tokens 100 --key-file a.pem --keyboard us",
  "MONKEY=1 KEYBOARD=us TOKENIZERS_PARALLELISM=false PWD=/a make",
  'TOKEN=$(cat a) API_KEY="$KEY" run --token "$TOKEN"',
  'curl -H "Authorization: Bearer $TOKEN" http://localhost:3000/a@b',
  "mkdir -p a && pip install sk-learn-contrib-extras npm_config_user_agent_string",
  "psql --no-password app",
  "mysql -p app",
  "grep -rn 'token=' src; git push --force origin main; echo 'ok'",
  'grep -rn "password=" src && echo "done"',
  'grep -l -- "-----BEGIN RSA PRIVATE KEY-----" -r . && git push',
  "ssh -o StrictHostKeyChecking=no -o PasswordAuthentication=no host",
  "vitest --passWithNoTests src/a.test.ts",
  "echo 'sorted(rows, key=str.lower) <li key={item.id}>'",
  "git checkout sk-1234-fix-the-login-page",
  'git commit -m "Add authorization: check roles before delete"',
  "cat > a.py <<EOF\ntoken = get_token()\nEOF",
  "curl http://localhost:4873/@scope/name",
  "docker run -u 1000:1000 app",
  "mkdir -p x && ssh -p 22 host && docker run -u app -p 80:80 app",
  "az login && mkdir -p x",
  'az login -u dev -p "$PASSWORD"',
  "journalctl -u web -p err; git add -u src -p a; mysql -u root -p app",
  "cargo test login -p core",
  "find . -name mysql -print",
  'git log --format="%(trailers:key=Fixes,valueonly)"',
  'printf "API_KEY=%s" "$API_KEY"',
  "sshpass -e ssh -p 22 host",
  "docker run --name mongo -p 27017:27017 mongo",
  "docker run --name mysql -p3306:3306 mysql",
  'echo "$TOKEN" | docker login --password-stdin',
  "echo start; cat token | gh auth login --with-token",
  "echo hello | grep -c passwd; echo root | cat - /etc/passwd",
  "gh auth login --with-token < token.txt; wc <<< words",
  "git commit -m 'Set the token expiry, and show the login page password field'",
  "setx PATH C:/bin; git config user.name dev; npm config set registry a",
])("leaves %j as it was", (command) => expect(redact(command)).toBe(command));
