import { client, runClient, withModel } from "./model.js";

const BINARY = client(`@github/copilot-linux-${process.arch}/copilot`);

/** The model's name decides its tools: GPT gets `apply_patch`, and Claude `create` and `edit`. */
export const MODELS = { gpt: "gpt-5.4", claude: "claude-sonnet-4.5" };

function toCall({ shell, write, content = "x\n", patch, read, tool, input }, box, model) {
  const call = (name, args) => ({
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  });
  if (shell) return call("bash", { command: shell, description: "Scripted command" });
  if (read) return call("view", { path: box.path(read) });
  if (write && model !== MODELS.gpt)
    return call("create", { path: box.path(write), file_text: content });
  const lines = write ? [`*** Add File: ${box.path(write)}`, `+${content.trimEnd()}`] : patch;
  if (!lines) return tool && call(tool, input);
  const text = ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n");
  return { type: "custom", custom: { name: "apply_patch", input: text } };
}

/**
 * Runs the real Copilot CLI, in its offline mode, against a scripted model. A turn is {shell},
 * {write, content}, {patch: lines}, {read}, {tool, input}, or {} to end the reply. Commands run
 * unasked, so they must name only scratch files.
 */
export function copilot(box, turns, { cwd, env, model = MODELS.claude } = {}) {
  const requests = [];
  const reply = (request) => {
    const index = requests.push(request) - 1;
    const call = toCall(turns[index] ?? {}, box, model);
    const said = call
      ? { tool_calls: [{ index: 0, id: `call_${index}`, ...call }] }
      : { content: "done" };
    const delta = { role: "assistant", ...said };
    const choices = [{ index: 0, delta, finish_reason: call ? "tool_calls" : "stop" }];
    return [
      { id: `chat_${index}`, object: "chat.completion.chunk", created: 0, model, choices },
      "[DONE]",
    ];
  };
  return withModel("/v1/chat/completions", reply, async (url) => {
    const args = ["--allow-all-tools", "--no-color", "--prompt", "Follow the script."];
    const result = await runClient(box, BINARY, args, {
      cwd,
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: "dummy",
        COPILOT_MODEL: model,
        GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: "true",
        // It unpacks itself there, which takes longer than a whole run.
        XDG_CACHE_HOME: `${process.env.HOOKKIT_SCRATCH}/cache`,
        DISPLAY: ":0",
        ...env,
      },
    });
    const told = requests.at(-1)?.messages.filter(({ role }) => role === "user" || role === "tool");
    const tools = requests[0]?.tools?.map((tool) => tool.function ?? tool.custom);
    return { ...result, tools, requests: requests.length, seen: JSON.stringify(told ?? []) };
  });
}
