import { client, runClient, withModel } from "./model.js";

const LAUNCHER = client("@openai/codex/bin/codex.js");

// Newer models call tools from JavaScript instead of directly.
function usesCodeMode(request) {
  const declared = [...(request.tools ?? []), ...request.input.flatMap((item) => item.tools ?? [])];
  return declared.flatMap((tool) => tool.tools ?? [tool]).some(({ name }) => name === "exec");
}

function toItem({ shell, write, content = "x\n", patch }, id, codeMode) {
  const lines = write ? [`*** Add File: ${write}`, `+${content.trimEnd()}`] : patch;
  if (!shell && !lines) {
    return {
      type: "message",
      role: "assistant",
      id: `msg_${id}`,
      content: [{ type: "output_text", text: "done" }],
    };
  }
  const call_id = `call_${id}`;
  const name = lines ? "apply_patch" : "exec_command";
  const input = lines
    ? ["*** Begin Patch", ...lines, "*** End Patch"].join("\n")
    : { cmd: shell, login: false };
  if (codeMode) {
    return {
      type: "custom_tool_call",
      call_id,
      name: "exec",
      input: `text(await tools.${name}(${JSON.stringify(input)}));`,
    };
  }
  return lines
    ? { type: "custom_tool_call", call_id, name, input }
    : { type: "function_call", call_id, name, arguments: JSON.stringify(input) };
}

/**
 * Runs the real Codex against a scripted model. A turn is {shell}, {write, content}, {patch: lines},
 * or {} to end the reply. Commands run unsandboxed, so they must name only scratch files.
 */
export function codex(
  box,
  turns,
  { cwd, requireTrust = false, inTerminal, sandbox = "danger-full-access" } = {},
) {
  const requests = [];
  const reply = (request) => {
    // In a terminal it also asks for a title, as JSON. That is not part of the conversation.
    const index = request.text?.format ? -1 : requests.push(request) - 1;
    const usage = { input_tokens: 0, output_tokens: 0, total_tokens: 0 };
    return [
      { type: "response.created", response: { id: `resp_${index}` } },
      {
        type: "response.output_item.done",
        item: toItem(turns[index] ?? {}, index, usesCodeMode(request)),
      },
      { type: "response.completed", response: { id: `resp_${index}`, usage } },
    ];
  };
  return withModel("/v1/responses", reply, async (url) => {
    // A profile lies over config.toml, which stays free for the test.
    box.write(
      "~/.codex/scripted.config.toml",
      `approval_policy = "${inTerminal ? "on-request" : "never"}"
model_provider = "mock"
model_providers.mock = { name = "mock", base_url = "${url}/v1", env_key = "MOCK_KEY", wire_api = "responses" }
analytics.enabled = false
features = { plugins = ${box.has("~/.codex/plugins")}, apps = false }
projects.${JSON.stringify(box.root)}.trust_level = "trusted"
`,
    );
    const args = [
      ...(inTerminal ? ["--no-daemon"] : ["exec", "--skip-git-repo-check", "--color", "never"]),
      ...["--profile", "scripted"],
      ...["--sandbox", sandbox, ...(requireTrust ? [] : ["--dangerously-bypass-hook-trust"])],
    ];
    const result = await runClient(
      box,
      process.execPath,
      [LAUNCHER, ...args, "Follow the script."],
      {
        cwd,
        inTerminal,
        env: { MOCK_KEY: "dummy", DISPLAY: ":0" },
      },
    );
    const hooks = Array.from(result.err.matchAll(/^hook: (\w+ \w+)$/gm), ([, outcome]) => outcome);
    const told = requests
      .at(-1)
      ?.input.filter((item) => item.role !== "assistant" && !item.type?.endsWith("_call"));
    return { ...result, hooks, requests: requests.length, seen: JSON.stringify(told ?? []) };
  });
}
