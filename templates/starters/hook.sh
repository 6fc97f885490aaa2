#!/bin/sh
# A __EVENT__ hook. The event is JSON on stdin. Print one JSON answer, or nothing. Needs jq.
set -eu

event=$(cat)
field() { printf '%s' "$event" | jq -r "$1 // empty"; }
text=""

# @deny
# YOUR RULE: set text to a reason to deny the call. The model reads it, so say what to do instead.
# The example sees only a command that starts with git push.
# case $(field '__INPUT__.command // "" | test("^git push( [-./:=[:alnum:]_]+)* (-f|--force)( |$)")') in true) text="Ask before you force-push." ;; esac

# @permission
# YOUR RULE: set text to a reason to refuse. With none, the user is asked as usual.
# case $(field __INPUT__.command) in "npm publish"*) text="Releases go through CI." ;; esac

# @feedback
# YOUR RULE: set text to a note for the model. The tool has already run.
# case $(field __INPUT__.command) in *migrate*) text="Update docs/schema.md too." ;; esac

# @prompt
# YOUR RULE: set text to a reason to block the prompt. The user reads it, and the model sees nothing.
# case $(field .prompt) in *"BEGIN PRIVATE KEY"*) text="That prompt holds a private key." ;; esac

# @stop
# The agent says when a hook has blocked already. Yield then, or this can loop for ever.
case $(field __REPEATED__) in "" | 0) ;; *) exit 0 ;; esac

# YOUR RULE: set text to what is left to do, and the agent keeps going.
# case $event in *TODO*) text="Finish the TODO first." ;; esac

# @stop-by-marker
# A marker file says that this hook has blocked already. Yield then, or this can loop for ever.
marker=${TMPDIR:-/tmp}/__NAME__-$(field .session_id)
if [ -e "$marker" ]; then
  rm "$marker"
  exit 0
fi

# YOUR RULE: set text to what is left to do, and the agent keeps going.
# case $event in *TODO*) text="Finish the TODO first." ;; esac

[ -z "$text" ] || : >"$marker"

# @context
# YOUR RULE: set text to something for the model, under 10,000 characters.
# text="The session runs in $(field .cwd)."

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

# @silent
# YOUR RULE: act on the event. The agent takes no answer to it.
# text="Saw __EVENT__ with $(field 'keys | join(",")')"

[ -z "$text" ] || printf '%s\n' "$text" >&2

# @answer
[ -z "$text" ] || jq -n --arg text "$text" '__ANSWER__'
