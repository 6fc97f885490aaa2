# Every entry starts this, with the agent's name. It finds Node and starts the runtime. It judges
# nothing itself, unless there is no Node.

# An entry reads this file into its own shell, with the path in $0 or in $r.
case $0 in run | */run) r=$0 ;; esac
case $r in /* | ?:*) folder=${r%run} ;; *) folder=$PWD/${r%run} ;; esac
agent=${1:-claude}

# Lets the input go, so that the agent does not write to a closed pipe.
leave() {
  cat >/dev/null
  exit 0
}

case ,${HOOKKIT_OFF-}, in *[,\ ]1[,\ ]* | *[,\ ]true[,\ ]* | *[,\ ]all[,\ ]*) leave ;; esac

# The entry for subfolders has nothing to do where the project's own entries load.
[ "$agent" != below ] || ! grep -qs hookkit/run "${CLAUDE_PROJECT_DIR-}/.claude/settings.json" || leave

# Takes the last of these that can be run.
prefer() {
  for candidate; do
    [ ! -x "$candidate" ] || node=$candidate
  done
}

# An agent that was started from a desktop has none of the PATH that a shell profile sets.
find_newest_node() {
  data=${XDG_DATA_HOME:-$HOME/.local/share} node=''
  for versions in \
    "${NVM_DIR:-$HOME/.nvm}/versions/node" "${XDG_CONFIG_HOME:-$HOME/.config}/nvm/versions/node" \
    "${FNM_DIR:-$data/fnm}/node-versions" "$HOME/.fnm/node-versions" \
    "$HOME/Library/Application Support/fnm/node-versions" \
    "${VOLTA_HOME:-$HOME/.volta}/tools/image/node" \
    "${MISE_DATA_DIR:-$data/mise}/installs/node" \
    "${ASDF_DATA_DIR:-$HOME/.asdf}/installs/nodejs"; do
    for version in "$versions"/*; do
      case ${version##*/} in 1[6-9].* | [2-9][0-9].* | v1[6-9].* | v[2-9][0-9].*)
        prefer "$version/bin/node" "$version/installation/bin/node"
        ;;
      esac
    done
    [ -z "$node" ] || return 0
  done
  prefer /opt/local/bin/node /usr/local/opt/node*/bin/node /usr/local/bin/node \
    /opt/homebrew/opt/node*/bin/node /opt/homebrew/bin/node \
    /home/linuxbrew/.linuxbrew/bin/node "$HOME/.linuxbrew/bin/node" \
    "${HOMEBREW_PREFIX:-/opt/homebrew}/bin/node" "${VOLTA_HOME:-$HOME/.volta}/bin/node"
  [ -n "$node" ]
}

# The Node that the project's tests expect: the one in .nvmrc, or else nvm's default.
find_wanted_node() {
  nvm=${NVM_DIR:-$HOME/.nvm} node=''
  for file in "${CLAUDE_PROJECT_DIR:-.}/.nvmrc" "${folder%.agents/*}.nvmrc" "$nvm/alias/default"; do
    # An alias may name another: default, lts/*, lts/iron, v20.1.0.
    for _ in 1 2 3 4; do
      [ -f "$file" ] || break
      read -r wanted <"$file"
      wanted=${wanted%%[!0-9A-Za-z./*_-]*} file=$nvm/alias/$wanted
      prefer "$nvm/versions/node/v${wanted#v}".*/bin/node "$nvm/versions/node/v${wanted#v}/bin/node"
    done
    [ -z "$node" ] || return 0
  done
  return 1
}

# Returns only if the runtime did not start. These two variables can slow Node's start, or break it.
try_node() {
  [ -f "${folder}start" ] || return 0
  (
    export HOOKKIT_NODE_OPTIONS="${NODE_OPTIONS-}" HOOKKIT_NODE_EXTRA_CA_CERTS="${NODE_EXTRA_CA_CERTS-}"
    unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
    exec "$node" "${folder}start" "$agent"
  )
  status=$?
  case $status in 0 | 2) exit "$status" ;; esac
}

node=node status=3
if command -v node >/dev/null 2>&1; then
  try_node
elif find_wanted_node || find_newest_node; then
  # npm and the like are beside it.
  export PATH="${node%/*}:$PATH"
  try_node
fi
# A project may pin an old Node, with a newer one installed beside it.
case $("$node" --version 2>/dev/null) in v16.1[4-9].* | v16.[2-9][0-9].* | v1[7-9].* | v[2-9][0-9].*)
  problem="its files are missing or broken. Restore them with git, or run hookkit update."
  ;;
*)
  ! find_newest_node || try_node
  problem="it needs Node 16.14 or later. Install it, or put it on PATH."
  ;;
esac

input=$(head -c 16384 && cat >/dev/null)
# The runtime had read the event when it crashed.
[ -n "$input" ] || exit 1

# Whether this guard is installed, and is to fail closed.
guards() {
  [ -f "${folder}recipes/$1" ] || return 1
  case ,${HOOKKIT_OFF-}, in *[,\ ]"$1"[,\ ]*) return 1 ;; esac
  options=$(cat "${folder}hookkit.json" 2>/dev/null)
  options=${options#*\""$1"\"}
  case ${options%%\}*} in *\"failOpen\":true* | *\"failOpen\":\ true*) return 1 ;; esac
}

# Sets $value to the start of a field's text, up to its first quote, with a space at each end.
read_field() {
  value=''
  case $input in *\""$1"\":*) value=${input#*\""$1"\":} && value=${value#*\"} ;; esac
  value=" ${value%%\"*} "
}

is_plain_offence() {
  case $input in *PreToolUse* | *BeforeTool* | *preToolUse* | *beforeShell* | *beforeRead*) ;;
  *toolResult* | *hook_event_name*) return 1 ;;
  esac
  call=''
  for field in command file_path filePath path; do read_field "$field" && call=$call$value; done
  case $input in *'*** Begin Patch'*) call=" ${input#*File:}" && call="${call%%\\n*} " ;; esac
  case $call in
    ' echo '*[\;\&\|\>]* | ' grep '*[\;\&\|]*) ;;
    ' echo '* | ' grep '* | ' rg '* | ' git commit '* | *' git rm '* | *' npm rm '*) return 1 ;;
  esac
  case $call in
    *' rm -'[rR]* | *' rm -'[a-z][rR]* | *' rm -f -'[rR]* | *' rm --recursive'*) guards protect-work || guards block-rm-rf ;;
    *' git reset --hard'* | *' git push '*'--force '* | *' git push '*'-f '*) guards protect-work ;;
    *[\ /\>].env\ * | *[\ /\>].env.local\ *) guards protect-files || guards protect-secrets ;;
    *) return 1 ;;
  esac
}

if is_plain_offence; then
  # Each agent finds the reason in one of these places.
  reason="hookkit denies this call, since it cannot look at it closely: $problem Tell the user."
  printf '{"decision":"block","reason":"%s",' "$reason"
  printf '"permissionDecision":"deny","permissionDecisionReason":"%s"}\n' "$reason"
  echo "$reason" >&2
  exit 2
fi

for field in session_id sessionId conversation_id; do
  read_field "$field"
  [ "$value" = '  ' ] || break
done
value=${value# } && value=${value% }
case $value in *[!0-9A-Za-z_-]*) value='' ;; esac
# With noclobber, the note is made once, and never through a link that someone else left there.
note=${TMPDIR:-/tmp}/hookkit-told-$value
[ ! -e "$note" ] || exit 0
(set -C && : >"$note") 2>/dev/null
notice="hookkit cannot run, so its guards are reduced to a few plain checks: $problem"
case $agent in
  copilot) printf '{"additionalContext":"Tell the user: %s"}\n' "$notice" ;;
  cursor) echo '{}' && echo "$notice" >&2 ;;
  *) printf '{"systemMessage":"%s"}\n' "$notice" ;;
esac
exit 0
