#!/bin/sh
# A __EVENT__ hook. The event is JSON on stdin. Print one JSON answer, or nothing. Needs jq.
set -eu

event=$(cat)
field() { printf '%s' "$event" | jq -r "$1 // empty"; }
text=""

# @deny
# YOUR RULE: set text to a reason to deny the call. The model reads it, so say what to do instead.
# The example sees only a command that starts with git push.
# case $(field '.tool_input.command // "" | test("^git push( [-./:=[:alnum:]_]+)* (-f|--force)( |$)")') in true) text="Ask before you force-push." ;; esac

[ -z "$text" ] || jq -n --arg reason "$text" '{hookSpecificOutput: {
  hookEventName: "__EVENT__", permissionDecision: "deny", permissionDecisionReason: $reason}}'

# @permission
# YOUR RULE: set text to a reason to refuse. With none, the user is asked as usual.
# case $(field .tool_input.command) in "npm publish"*) text="Releases go through CI." ;; esac

[ -z "$text" ] || jq -n --arg message "$text" '{hookSpecificOutput: {
  hookEventName: "__EVENT__", decision: {behavior: "deny", message: $message}}}'

# @feedback
# YOUR RULE: set text to a note for the model. The tool has already run.
# case $(field .tool_input.command) in *migrate*) text="Update docs/schema.md too." ;; esac

[ -z "$text" ] || jq -n --arg note "$text" '{hookSpecificOutput: {
  hookEventName: "__EVENT__", additionalContext: $note}}'

# @prompt
# YOUR RULE: set text to a reason to block the prompt. The user reads it, and the model sees nothing.
# case $(field .prompt) in *"BEGIN PRIVATE KEY"*) text="That prompt holds a private key." ;; esac

[ -z "$text" ] || jq -n --arg reason "$text" '{decision: "block", reason: $reason}'

# @stop
# stop_hook_active is true once a hook has blocked. Yield then, or this can loop for ever.
[ "$(field .stop_hook_active)" != true ] || exit 0

# YOUR RULE: set text to what is left to do, and the agent keeps going.
# case $(field .last_assistant_message) in *TODO*) text="Finish the TODO first." ;; esac

[ -z "$text" ] || jq -n --arg reason "$text" '{decision: "block", reason: $reason}'

# @context
# YOUR RULE: set text to something for the model, under 10,000 characters.
# text="The session runs in $(field .cwd)."

[ -z "$text" ] || jq -n --arg context "$text" '{hookSpecificOutput: {
  hookEventName: "__EVENT__", additionalContext: $context}}'

# @block
# YOUR RULE: set text to a reason to stop what is about to happen.
# case $(field .cwd) in */production) text="Not in this folder." ;; esac

if [ -n "$text" ]; then
  # Only exit 2 blocks, with the reason on stderr.
  printf '%s\n' "$text" >&2
  exit 2
fi

# @observe
# YOUR RULE: act on the event, which a hook cannot block. Set text to a line to show the user.
# text="Saw $(field .hook_event_name) in $(field .cwd)"

[ -z "$text" ] || jq -n --arg line "$text" '{systemMessage: $line}'
