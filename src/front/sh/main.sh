# shellcheck shell=sh

NEEDS_NODE='it needs Node 16.14 or later. Install it, or put it on PATH.'
NEEDS_SCRIPT='its files are missing or broken, which hookkit update fixes.'

# Lets the input go, so that the agent does not write to a closed pipe.
leave_quietly() {
  cat >/dev/null
  exit 0
}

is_switched_off() {
  swap , ' ' "${HOOKKIT_OFF-}"
  case " $result " in *" $recipe "* | *" 1 "* | *" true "* | *" all "*) ;; *) return 1 ;; esac
}

# An ignored file keeps the agent's folder there on a branch that does not have it.
keep_folder_alive() {
  [ ! -e "$folder/.keep/.gitignore" ] && is_watched && [ -w "$folder" ] || return 0
  { mkdir -p "$folder/.keep" && echo '*' >"$folder/.keep/.gitignore"; } 2>/dev/null
}

# Sets $stamp to the script's second line, where a merge conflict would show too.
read_stamp() {
  stamp=''
  [ -r "$script" ] && { read -r stamp && read -r stamp; } <"$script"
  case $stamp in '<<<<<<<'*) stamp='' ;; esac
}

# Only what the whole guard would pass.
is_harmless() {
  [ "${#input}" -le 8192 ] && knows_script && knows_arguments "$@" || return 1
  read_call
  [ -z "$doubt" ] && [ -n "$is_shell" ] && [ -n "$command" ] || return 1
  split_words "$command"
  [ -z "$doubt" ] && ! may_hide_words && ! concerns_every_guard && ! concerns_this_guard
}

# Returns only if the script crashed or never started. The agent is spared the stack.
try_guard() {
  { errors=$({ printf %s "$input"; cat; } 2>/dev/null | "$node" "$script" "$@" 2>&1 >&3 3>&-); } 3>&1
  outcome=$?
  case $outcome in 0 | 2) ;; *) return ;; esac
  [ -z "$errors" ] || printf '%s\n' "$errors" >&2
  exit "$outcome"
}

run_guard() {
  LC_ALL=C doubt=''
  read_input
  [ -n "$stamp" ] || go_on_reduced "$NEEDS_SCRIPT"
  find_node || go_on_reduced "$NEEDS_NODE"
  ! is_harmless "$@" || exit 0
  # A guard needs none of these. They slow Node's start, or break it.
  unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
  try_guard "$@"
  ! is_recent_node || go_on_reduced "$NEEDS_SCRIPT"
  # A project may pin an old Node, with a newer one installed beside it.
  [ "${#input}" -lt 65536 ] && find_managed_node && try_guard "$@"
  go_on_reduced "$NEEDS_NODE"
}

is_recent_node() {
  case $(NODE_OPTIONS='' "$node" --version 2>/dev/null) in
    v16.1[4-9].* | v16.[2-9][0-9].* | v1[7-9].* | v[2-9][0-9].*) ;;
    *) return 1 ;;
  esac
}

# Asking costs a start of Node, so a yes is remembered.
is_known_recent_node() {
  swap / - "$(command -v "$node")"
  note=${TMPDIR:-/tmp}/hookkit-recent$result
  [ ! -e "$note" ] || return 0
  is_recent_node || return 1
  leave_note
}

# Trying costs a start of Node, which the usual memory limit is spared.
drop_broken_node_options() {
  case ${NODE_OPTIONS:+${NODE_OPTIONS#--max[-_]old[-_]space[-_]size=}} in
    *[!0-9]*) "$node" -e '' </dev/null >/dev/null 2>&1 || unset NODE_OPTIONS ;;
  esac
}

# These run the project's own tools, so they keep the environment whole.
run_recipe() {
  if [ -n "$stamp" ] && { find_node && is_known_recent_node || find_managed_node; }; then
    drop_broken_node_options
    exec "$node" "$script" "$@"
  fi
  read_input
  [ -n "$stamp" ] || go_on_reduced "$NEEDS_SCRIPT"
  go_on_reduced "$NEEDS_NODE"
}

set -f
IFS=" $NEWLINE" recipe=${1-} folder=${0%/lib/front}
script=$folder/$recipe
shift
arguments=$*

! is_switched_off || leave_quietly
keep_folder_alive
read_stamp
if is_guard; then run_guard "$@"; else run_recipe "$@"; fi
