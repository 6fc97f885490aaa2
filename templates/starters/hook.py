#!/usr/bin/env python3
"""A __EVENT__ hook. The event is JSON on stdin. Print one JSON answer, or nothing."""

import json
import sys

event = json.load(sys.stdin)


# @deny
def objection(tool, tool_input):
    # YOUR RULE: return a reason to deny the call. The model reads it, so say what to do instead.
    # The example sees only a command that is one git push, and nothing more.
    # if (command := tool_input.get("command", "")).startswith("git push "):
    #     if {"-f", "--force"} & set(command.split()) and not set(";&|\n") & set(command):
    #         return "Ask before you force-push."
    return None


if reason := objection(event["tool_name"], event["tool_input"]):
    output = {
        "hookEventName": "__EVENT__",
        "permissionDecision": "deny",
        "permissionDecisionReason": reason,
    }
    print(json.dumps({"hookSpecificOutput": output}))


# @permission
def refusal(tool, tool_input):
    # YOUR RULE: return a reason to refuse. With none, the user is asked as usual.
    # if tool_input.get("command", "").startswith("npm publish"):
    #     return "Releases go through CI."
    return None


if message := refusal(event["tool_name"], event["tool_input"]):
    output = {"hookEventName": "__EVENT__", "decision": {"behavior": "deny", "message": message}}
    print(json.dumps({"hookSpecificOutput": output}))


# @feedback
def feedback(tool, tool_input):
    # YOUR RULE: return a note for the model. The tool has already run.
    # if "migrate" in tool_input.get("command", ""):
    #     return "Update docs/schema.md too."
    return None


if note := feedback(event["tool_name"], event["tool_input"]):
    output = {"hookEventName": "__EVENT__", "additionalContext": note}
    print(json.dumps({"hookSpecificOutput": output}))


# @prompt
def prompt_problem(prompt):
    # YOUR RULE: return a reason to block the prompt. The user reads it, and the model sees nothing.
    # if "BEGIN PRIVATE KEY" in prompt:
    #     return "That prompt holds a private key."
    return None


if reason := prompt_problem(event["prompt"]):
    print(json.dumps({"decision": "block", "reason": reason}))


# @stop
def unfinished(last_message):
    # YOUR RULE: return what is left to do, and the agent keeps going.
    # if "TODO" in last_message:
    #     return "Finish the TODO first."
    return None


# stop_hook_active is true once a hook has blocked. Yield then, or this can loop for ever.
if not event.get("stop_hook_active"):
    if reason := unfinished(event.get("last_assistant_message") or ""):
        print(json.dumps({"decision": "block", "reason": reason}))


# @context
def context(event):
    # YOUR RULE: return text for the model, under 10,000 characters.
    # return f"The session runs in {event['cwd']}."
    return None


if text := context(event):
    output = {"hookEventName": "__EVENT__", "additionalContext": text}
    print(json.dumps({"hookSpecificOutput": output}))


# @block
def reason_to_stop(event):
    # YOUR RULE: return a reason to stop what is about to happen.
    # if event["cwd"].endswith("/production"):
    #     return "Not in this folder."
    return None


if reason := reason_to_stop(event):
    # Only exit 2 blocks, with the reason on stderr.
    print(reason, file=sys.stderr)
    sys.exit(2)


# @observe
def react(event):
    # YOUR RULE: act on the event, which a hook cannot block. Return a line to show the user.
    # return f"Saw {event['hook_event_name']} in {event['cwd']}"
    return None


if line := react(event):
    print(json.dumps({"systemMessage": line}))
