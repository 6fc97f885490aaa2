# shellcheck shell=sh

# A guard, or a recipe that could not start.

NEEDS_NODE='it needs Node 16.14 or later. Install it, or put it on PATH.'
NEEDS_SCRIPT='its files are missing or broken, which hookkit update fixes.'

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
  ! is_harmless "$@" || exit 0
  # A guard needs none of these. They slow Node's start, or break it.
  unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
  try_guard "$@"
  ! is_recent_node || go_on_reduced "$NEEDS_SCRIPT"
  # A project may pin an old Node, with a newer one installed beside it.
  [ "${#input}" -lt 65536 ] && find_managed_node && try_guard "$@"
  go_on_reduced "$NEEDS_NODE"
}

LC_ALL=C doubt=''
read_input
[ -n "$stamp" ] || go_on_reduced "$NEEDS_SCRIPT"
{ is_guard && find_node; } || go_on_reduced "$NEEDS_NODE"
run_guard "$@"
