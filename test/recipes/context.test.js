import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

const START = { hook_event_name: "SessionStart", source: "compact" };
const PROMPT = { hook_event_name: "UserPromptSubmit", prompt: "Go on." };

function project(options, files) {
  const box = sandbox(files);
  box.configure({ context: options });
  return box;
}

test("gives files, patterns and commands' output, and skips notes that are not there yet", async () => {
  const box = project(
    { files: ["NOTES.md", "docs/*.md", "LATER.md"], run: ["echo ran", "exit 3"] },
    { "NOTES.md": "\uFEFFone\r\ntwo\r\n", "docs/a.md": "A", "docs/b.txt": "B" },
  );
  expect((await box.judge("context", START)).text).toBe(
    "## NOTES.md\none\ntwo\n\n## docs/a.md\nA\n\n## $ echo ran\nran\n\n## $ exit 3\n(exit code 3)",
  );
  expect((await box.judge("context", PROMPT)).out).toBe("");
});

test("gives the files of a folder", async () => {
  const box = project({ files: ["docs/"] }, { "docs/a.md": "A", "b.md": "B" });
  expect((await box.judge("context", START)).text).toBe("## docs/a.md\nA");
});

test("with onPrompt speaks at each prompt", async () => {
  const box = project({ files: ["NOTES.md"], onPrompt: true }, { "NOTES.md": "one" });
  expect((await box.judge("context", PROMPT)).text).toContain("one");
});

test("keeps short parts whole, and cuts long ones to fit", async () => {
  const box = project(
    { files: ["*.md"] },
    { "a.md": "a".repeat(30_000), "b.md": "short", "c.md": "c".repeat(9000) },
  );
  const { text } = await box.judge("context", START);
  expect(text.length).toBeLessThan(9100);
  expect(text).toMatch(/a{4000}.*cut here.*short.*c{4000}/s);
});

test("shows no secret file or value, by any way", async () => {
  const value = "k8Hq2LmZx9Rt4Vw7Yb3N";
  const box = project(
    { files: [".env", "link.md"], run: ["cat .env"] },
    { ".env": `API_TOKEN=${value}\n`, ".gitignore": ".env\n" },
  );
  box.link("link.md", ".env");
  const { out, answer } = await box.judge("context", START);
  expect(out).not.toContain(value);
  expect(answer.systemMessage).toContain("leaves out .env, link.md");
});
