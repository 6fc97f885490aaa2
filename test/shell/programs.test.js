import { describe, expect, test } from "vitest";
import { analysed, changesTable } from "./start.js";

describe("both the GNU and the BSD reading count", () => {
  changesTable(
    [
      ["cp -R tpl/ web", "write web/tpl (all)", "write web (all)"],
      ["cp -R tpl web", "write web/tpl (all)"],
      ["cp --recursive tpl/ web", "write web/tpl (all)"],
      ["gcp -R tpl/ web", "write web/tpl (all)"],
      ["cp -S a b", "write b"],
      ["cp -S .bak a b", "write b"],
      ["cp -t web a", "write web/a"],
      ["install -S a b", "write b"],
      ["install -b -B .old -f uchg a b", "write b"],
      ["install -Dm644 a b", "write b"],
      ["gmv a b", "move a", "replace b"],
      ["ditto tpl web", "write web (all)"],
      ["ditto a b", "write b"],
      ["sed -l -i '' s/a/b/ a", "write a"],
      ["sed -l 5 -i s/a/b/ a", "write a"],
      ["sed -i .bak 's/x/.env/' a", "write a"],
      ["sed -i '' -e s/x/y/ a", "write a"],
      ["sed -i bk 's/x/.env/' a", "write a"],
      ["sed -i d a", "write a"],
      ["rm -rf web --help", "delete web (all)"],
      ["rm --help -rf web"],
      ["find -E -f web -delete", "delete web/… (some)", "delete web (some)"],
    ],
    ["tpl/.env", "web/", "a"],
  );

  test.each([
    ["mv -n a b", true],
    ["mv -f -n a b", true],
    ["mv -n -f a b", false],
    ["cp -ni a b", false],
    ["cp --update=none a b", true],
  ])("%s keeps what is there: %s", (command, keeps) => {
    expect(analysed(command).changes.at(-1).ifAbsent).toBe(keeps);
  });
});

describe("programs that write a file", () => {
  const writers = [
    "vercel env pull --environment preview out",
    "npx vercel@latest env pull out --yes",
    "eas env:pull --path out",
    "dotenvx set A 1 -f out",
    "doppler secrets download --format env out",
    "op inject -i tpl -o out",
    "find . -fprint out",
    "find . -fprintf out %p",
    "history -w out",
    "sed -n 'w out' a",
    "sed 's/a/b/w out' a",
    "uniq a out",
    "iconv -f latin1 -o out a",
    "curl -sO https://example.com/a/out?x=1",
    "tar czf out src",
    "git diff --output=out",
    "aws s3 cp s3://bucket/key out",
    "kubectl cp pod:/a out",
    "vim -es -c wq out",
  ];
  changesTable([
    ...writers.map((command) => [command, "write out"]),
    ["vercel env pull", "write .env.local"],
    ["vercel env pull --help"],
    ["vercel env ls"],
    ["dotenv-vault pull production", "write .env.production"],
    ["gzip a", "move a", "replace a.gz"],
    ["gzip -k a"],
    ["history -r out"],
    ["sed 's/a/w out/' a"],
    ["uniq -f 1 a"],
    ["curl -o - https://example.com/a"],
    ["tar xzf out"],
    ["aws s3 cp out s3://bucket/key"],
  ]);
});

test.each(["rm -r a 2>/dev/null", "rm -r a > log 2>&1", "rm -r a &>>log"])(
  "%s is quoted as it was written",
  (command) => expect(analysed(command).changes.at(-1).source).toBe(command),
);
