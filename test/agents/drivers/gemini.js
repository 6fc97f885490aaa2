import { client, runClient, withModel } from "./model.js";

const LAUNCHER = client("@google/gemini-cli/bundle/gemini.js");
const MODEL = "gemini-2.5-pro";

function toPart({ shell, folder, write, content = "x\n", read, tool, input }, id) {
  const call = (name, args) => ({ functionCall: { id, name, args } });
  if (shell) return call("run_shell_command", { command: shell, dir_path: folder });
  if (write) return call("write_file", { file_path: write, content });
  if (read) return call("read_file", { file_path: read });
  return tool ? call(tool, input) : { text: "done" };
}

/**
 * Runs the real Gemini CLI against a scripted model. A turn is {shell, folder}, {write, content},
 * {read}, {tool, input}, or {} to end the reply. Commands run unasked, so they must name only
 * scratch files.
 */
export function gemini(box, turns, { cwd, env } = {}) {
  const requests = [];
  const reply = (request) => {
    const index = requests.push(request) - 1;
    const content = { role: "model", parts: [toPart(turns[index] ?? {}, `call_${index}`)] };
    const usageMetadata = { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 };
    return [{ candidates: [{ content, finishReason: "STOP" }], usageMetadata }];
  };
  return withModel(`/v1beta/models/${MODEL}:streamGenerateContent`, reply, async (url) => {
    // With a custom address, the way of signing in has to be chosen in the user's settings.
    const file = "~/.gemini/settings.json";
    box.write(file, {
      ...(box.has(file) ? box.json(file) : {}),
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
    });
    const args = ["--approval-mode", "yolo", "--model", MODEL, "--prompt", "Follow the script."];
    const result = await runClient(box, process.execPath, [LAUNCHER, ...args], {
      cwd,
      env: {
        GEMINI_API_KEY: "dummy",
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_CLI_TRUST_WORKSPACE: "true",
        // It would start a second Node, only to give it more memory.
        GEMINI_CLI_NO_RELAUNCH: "true",
        DISPLAY: ":0",
        ...env,
      },
    });
    const told = requests.at(-1)?.contents.filter(({ role }) => role === "user");
    const tools = requests[0]?.tools?.flatMap((tool) => tool.functionDeclarations ?? []);
    return { ...result, tools, requests: requests.length, seen: JSON.stringify(told ?? []) };
  });
}
