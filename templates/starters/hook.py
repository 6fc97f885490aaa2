#!/usr/bin/env python3
"""A __EVENT__ hook. The event is JSON on stdin. Print one JSON answer, or nothing."""

import json
import sys

event = json.load(sys.stdin)


# @deny
def objection(tool, tool_input):
    # YOUR RULE: return a reason to deny the call. The model reads it, so say what to do instead.
    # The example sees only a command that is one git push, and nothing more.
    # command = tool_input.get("command", "") if isinstance(tool_input, dict) else ""
    # if command.startswith("git push "):
    #     if {"-f", "--force"} & set(command.split()) and not set(";&|\n") & set(command):
    #         return "Ask before you force-push."
    return None


text = objection(__TOOL__, __INPUT__)

# @permission
def refusal(tool, tool_input):
    # YOUR RULE: return a reason to refuse. With none, the user is asked as usual.
    # if tool_input.get("command", "").startswith("npm publish"):
    #     return "Releases go through CI."
    return None


text = refusal(__TOOL__, __INPUT__)

# @feedback
def feedback(tool, tool_input):
    # YOUR RULE: return a note for the model. The tool has already run.
    # if "migrate" in str(tool_input):
    #     return "Update docs/schema.md too."
    return None


text = feedback(__TOOL__, __INPUT__)

# @prompt
def prompt_problem(prompt):
    # YOUR RULE: return a reason to block the prompt. The user reads it, and the model sees nothing.
    # if "BEGIN PRIVATE KEY" in prompt:
    #     return "That prompt holds a private key."
    return None


text = prompt_problem(event["prompt"])

# @stop
def unfinished(event):
    # YOUR RULE: return what is left to do, and the agent keeps going.
    # if "TODO" in json.dumps(event):
    #     return "Finish the TODO first."
    return None


# The agent says when a hook has blocked already. Yield then, or this can loop for ever.
text = not __REPEATED__ and unfinished(event)

# @stop-by-marker
def unfinished(event):
    # YOUR RULE: return what is left to do, and the agent keeps going.
    # if "TODO" in json.dumps(event):
    #     return "Finish the TODO first."
    return None


def marker_for(session):
    import pathlib
    import tempfile

    return pathlib.Path(tempfile.gettempdir(), f"__NAME__-{session}")


# A marker file says that this hook has blocked already. Yield then, or this can loop for ever.
marker = marker_for(event["session_id"])
text = not marker.exists() and unfinished(event)
if text:
    marker.touch()
else:
    marker.unlink(missing_ok=True)

# @context
def context(event):
    # YOUR RULE: return text for the model, under 10,000 characters.
    # return f"The session runs in {event.get('cwd')}."
    return None


text = context(event)

# @block
def reason_to_stop(event):
    # YOUR RULE: return a reason to stop what is about to happen.
    # if event.get("cwd", "").endswith("/production"):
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


text = react(event)

# @silent
def react(event):
    # YOUR RULE: act on the event. The agent takes no answer to it.
    # print(f"Saw __EVENT__ with {list(event)}", file=sys.stderr)
    return None


react(event)

# @answer
if text:
    answer = __ANSWER__
    print(json.dumps(answer))
