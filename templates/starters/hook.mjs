#!/usr/bin/env node
// A __EVENT__ hook. The event is JSON on stdin. Print one JSON answer, or nothing.
import { json } from "node:stream/consumers";

const event = await json(process.stdin);

function answer(output) {
  console.log(JSON.stringify(output));
}

// @deny
// YOUR RULE: return a reason to deny the call. The model reads it, so say what to do instead.
function objection(_tool, _input) {
  // The example sees only a command that starts with git push.
  // if (/^git push( [\w./:=-]+)* (-f|--force)( |$)/.test(_input.command)) return "Ask before you force-push.";
}

const denial = objection(event.tool_name, event.tool_input);
if (denial) {
  answer({
    hookSpecificOutput: {
      hookEventName: "__EVENT__",
      permissionDecision: "deny",
      permissionDecisionReason: denial,
    },
  });
}

// @permission
// YOUR RULE: return a reason to refuse. With none, the user is asked as usual.
function refusal(_tool, _input) {
  // if (_input.command?.startsWith("npm publish")) return "Releases go through CI.";
}

const message = refusal(event.tool_name, event.tool_input);
if (message) {
  const decision = { behavior: "deny", message };
  answer({
    hookSpecificOutput: {
      hookEventName: "__EVENT__",
      decision,
    },
  });
}

// @feedback
// YOUR RULE: return a note for the model. The tool has already run.
function feedback(_tool, _input) {
  // if (_input.command?.includes("migrate")) return "Update docs/schema.md too.";
}

const note = feedback(event.tool_name, event.tool_input);
if (note) {
  answer({
    hookSpecificOutput: {
      hookEventName: "__EVENT__",
      additionalContext: note,
    },
  });
}

// @prompt
// YOUR RULE: return a reason to block the prompt. The user reads it, and the model sees nothing.
function promptProblem(_prompt) {
  // if (_prompt.includes("BEGIN PRIVATE KEY")) return "That prompt holds a private key.";
}

const problem = promptProblem(event.prompt);
if (problem) answer({ decision: "block", reason: problem });

// @stop
// YOUR RULE: return what is left to do, and the agent keeps going.
function unfinished(_lastMessage) {
  // if (_lastMessage?.includes("TODO")) return "Finish the TODO first.";
}

// stop_hook_active is true once a hook has blocked. Yield then, or this can loop for ever.
const left =
  !event.stop_hook_active && unfinished(event.last_assistant_message);
if (left) answer({ decision: "block", reason: left });

// @context
// YOUR RULE: return text for the model, under 10,000 characters.
function context(_event) {
  // return `Today is ${new Date().toDateString()}.`;
}

const text = context(event);
if (text) {
  answer({
    hookSpecificOutput: {
      hookEventName: "__EVENT__",
      additionalContext: text,
    },
  });
}

// @block
// YOUR RULE: return a reason to stop what is about to happen.
function reasonToStop(_event) {
  // if (_event.cwd.endsWith("/production")) return "Not in this folder.";
}

const reason = reasonToStop(event);
if (reason) {
  answer({ systemMessage: reason });
  // Only exit 2 blocks, with the reason on stderr.
  console.error(reason);
  process.exitCode = 2;
}

// @observe
// YOUR RULE: act on the event, which a hook cannot block. Return a line to show the user.
function react(_event) {
  // return `Saw ${_event.hook_event_name} in ${_event.cwd}`;
}

const line = react(event);
if (line) answer({ systemMessage: line });
