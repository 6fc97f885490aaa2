import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

// Payloads as VS Code's Local agent builds them, by its source.

const SECRET = "k8Hq2LmZx9Rt4Vw7Yb3N";

function project(recipes) {
  const box = sandbox({
    ".env": `API_TOKEN=${SECRET}\n`,
    ".gitignore": ".env\n",
    "a.txt": "old\n",
  });
  box.configure(
    Object.fromEntries(
      recipes.map((name) => [name, name === "tests-on-stop" ? { command: "exit 1" } : {}]),
    ),
  );
  box.commit();
  box.send = (hook_event_name, fields, agent = "copilot") =>
    box.judge(
      undefined,
      {
        timestamp: new Date().toISOString(),
        transcript_path: box.path("~/s1.jsonl"),
        hook_event_name,
        ...fields,
      },
      { agent },
    );
  box.before = (tool_name, tool_input, agent) =>
    box.send("PreToolUse", { tool_name, tool_input, tool_use_id: "c1" }, agent);
  return box;
}

const patch = (file) => ({
  input: `*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch`,
  explanation: "x",
});
const replacing = (filePath) => ({ filePath, oldString: "old", newString: "new" });

test.each([
  ["deny", "run_in_terminal", { command: "git reset --hard" }],
  ["pass", "run_in_terminal", { command: "git status" }],
  ["deny", "create_and_run_task", { task: { command: "git", args: ["reset", "--hard"] } }],
  ["deny", "apply_patch", patch(".env")],
  ["pass", "apply_patch", patch("b.txt")],
  ["deny", "create_file", { filePath: ".env", content: "x" }],
  ["deny", "create_file", { filePath: "b.txt", content: SECRET }],
  ["pass", "replace_string_in_file", replacing("a.txt")],
  ["deny", "multi_replace_string_in_file", { replacements: ["a.txt", ".env"].map(replacing) }],
  ["deny", "insert_edit_into_file", { filePath: "package-lock.json", code: "x" }],
  ["deny", "read_file", { filePath: ".env", startLine: 1, endLine: 9 }],
  ["pass", "grep_search", { query: "API", isRegexp: false }],
  ["deny", "grep_search", { query: "api", isRegexp: false, includeIgnoredFiles: true }],
  ["pass", "memory", { command: "create", path: "/memories/.env" }],
  ["pass", "a_new_tool", "anything"],
  ["pass", "a_new_tool", { file_path: 3 }],
])("%s: %s %j", async (verdict, tool, input) => {
  const box = project(["protect-work", "protect-files", "protect-secrets"]);
  box.write("a.txt", "old, and my own work\n");
  for (const entry of ["copilot", "claude"]) {
    expect(await box.before(tool, input, entry)).toMatchObject({ verdict, code: 0 });
  }
});

test("context, a loss and a block at the stop go under hookSpecificOutput", async () => {
  const box = project(["git-context", "protect-work", "tests-on-stop"]);
  box.write("notes.md", "my own words, which exist nowhere else\n");
  const own = ({ answer }) => answer.hookSpecificOutput;
  expect(own(await box.send("SessionStart", { source: "new" })).additionalContext).toContain(
    "main",
  );
  const call = { tool_name: "run_in_terminal", tool_input: { command: "make" }, tool_use_id: "c1" };
  await box.send("PreToolUse", call);
  box.delete("notes.md");
  expect(
    own(await box.send("PostToolUse", { ...call, tool_response: "" })).additionalContext,
  ).toContain("notes.md");
  expect(own(await box.send("Stop", { stop_hook_active: false }))).toMatchObject({
    hookEventName: "Stop",
    decision: "block",
  });
});

test("a secret that was shown is reported, since no output can be replaced", async () => {
  const call = {
    tool_name: "run_in_terminal",
    tool_input: { command: "make" },
    tool_response: SECRET,
  };
  const { answer, out } = await project(["protect-secrets"]).send("PostToolUse", call);
  expect(answer.systemMessage).toContain("API_TOKEN");
  expect(out).not.toContain(SECRET);
});
