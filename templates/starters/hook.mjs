#!/usr/bin/env node
// A __EVENT__ hook. The event is JSON on stdin. Print one JSON answer, or nothing.
import { json } from "node:stream/consumers";

const event = await json(process.stdin);

// @deny
// YOUR RULE: return a reason to deny the call. The model reads it, so say what to do instead.
function objection(_tool, _input) {
  // The example sees only a command that starts with git push.
  // if (/^git push( [\w./:=-]+)* (-f|--force)( |$)/.test(_input.command)) return "Ask before you force-push.";
}

const text = objection(__TOOL__, __INPUT__);

// @permission
// YOUR RULE: return a reason to refuse. With none, the user is asked as usual.
function refusal(_tool, _input) {
  // if (_input.command?.startsWith("npm publish")) return "Releases go through CI.";
}

const text = refusal(__TOOL__, __INPUT__);

// @feedback
// YOUR RULE: return a note for the model. The tool has already run.
function feedback(_tool, _input) {
  // if (_input.command?.includes("migrate")) return "Update docs/schema.md too.";
}

const text = feedback(__TOOL__, __INPUT__);

// @prompt
// YOUR RULE: return a reason to block the prompt. The user reads it, and the model sees nothing.
function promptProblem(_prompt) {
  // if (_prompt.includes("BEGIN PRIVATE KEY")) return "That prompt holds a private key.";
}

const text = promptProblem(event.prompt);

// @stop
// YOUR RULE: return what is left to do, and the agent keeps going.
function unfinished(_event) {
  // if (JSON.stringify(_event).includes("TODO")) return "Finish the TODO first.";
}

// The agent says when a hook has blocked already. Yield then, or this can loop for ever.
const text = !__REPEATED__ && unfinished(event);

// @stop-by-marker
const { existsSync, rmSync, writeFileSync } = await import("node:fs");
const { tmpdir } = await import("node:os");

// YOUR RULE: return what is left to do, and the agent keeps going.
function unfinished(_event) {
  // if (JSON.stringify(_event).includes("TODO")) return "Finish the TODO first.";
}

// A marker file says that this hook has blocked already. Yield then, or this can loop for ever.
const marker = `${tmpdir()}/__NAME__-${event.session_id}`;
const text = !existsSync(marker) && unfinished(event);
if (text) writeFileSync(marker, "");
else rmSync(marker, { force: true });

// @context
// YOUR RULE: return text for the model, under 10,000 characters.
function context(_event) {
  // return `Today is ${new Date().toDateString()}.`;
}

const text = context(event);

// @block
// YOUR RULE: return a reason to stop what is about to happen.
function reasonToStop(_event) {
  // if (_event.cwd.endsWith("/production")) return "Not in this folder.";
}

const reason = reasonToStop(event);
if (reason) {
  // Only exit 2 blocks, with the reason on stderr.
  console.error(reason);
  process.exitCode = 2;
}

// @observe
// YOUR RULE: act on the event, which a hook cannot block. Return a line to show the user.
function react(_event) {
  // return `Saw ${_event.hook_event_name} in ${_event.cwd}`;
}

const text = react(event);

// @silent
// YOUR RULE: act on the event. The agent takes no answer to it.
function react(_event) {
  // console.error(`Saw __EVENT__ with ${Object.keys(_event)}`);
}

react(event);

// @answer
if (text) {
  const answer = __ANSWER__;
  console.log(JSON.stringify(answer));
}
