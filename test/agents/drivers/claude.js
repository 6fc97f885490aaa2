import { client, runClient, withModel } from "./model.js";

const BINARY = client(`@anthropic-ai/claude-code-linux-${process.arch}/claude`);

function toCall(turn, box) {
  if (turn.shell) return { name: "Bash", input: { command: turn.shell } };
  if (turn.write) {
    return {
      name: "Write",
      input: { file_path: box.path(turn.write), content: turn.content ?? "x\n" },
    };
  }
  return turn.tool && { name: turn.tool, input: turn.input };
}

function streamOf(call, id, model) {
  const usage = { input_tokens: 10, output_tokens: 10 };
  const [block, delta] = call
    ? [
        { type: "tool_use", id: `toolu_${id}`, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "done" },
      ];
  const message = {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    usage,
    content: [],
  };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function skipWelcome(box) {
  box.write("~/.claude.json", {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ["dummy"] },
    projects: { [box.root]: { hasTrustDialogAccepted: true } },
  });
}

/**
 * Runs the real Claude Code against a scripted model. A turn is {shell}, {write, content},
 * {tool, input}, or {} to end the reply, which is also what the model does once the turns run out.
 */
export function claude(
  box,
  turns,
  { cwd, env, inTerminal, allow = "Bash,Read,Write,Edit,EnterWorktree" } = {},
) {
  const requests = [];
  // Requests that offer no tools, such as for a title, are not part of the conversation.
  const reply = (request) => {
    const index = request.tools?.length ? requests.push(request) - 1 : -1;
    return streamOf(toCall(turns[index] ?? {}, box), index, request.model);
  };
  return withModel("/v1/messages", reply, async (url) => {
    if (inTerminal) skipWelcome(box);
    const args = [
      ...(inTerminal ? [] : ["-p"]),
      "Follow the script.",
      "--permission-mode",
      "default",
      "--allowedTools",
      allow,
    ];
    const result = await runClient(box, BINARY, args, {
      cwd,
      inTerminal,
      env: {
        CLAUDE_CODE_TMPDIR: box.temp,
        ANTHROPIC_API_KEY: "dummy",
        ANTHROPIC_BASE_URL: url,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        DISABLE_AUTOUPDATER: "1",
        ...env,
      },
    });
    const told = requests.at(-1)?.messages.filter(({ role }) => role !== "assistant");
    return { ...result, requests: requests.length, seen: JSON.stringify(told ?? []) };
  });
}
