# shellcheck shell=sh

# The start. sh reads a script as it goes, so a recipe that is no guard never pays for the rest.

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

# Trying costs a start of Node, which the usual memory limit is spared.
drop_broken_node_options() {
  case ${NODE_OPTIONS:+${NODE_OPTIONS#--max[-_]old[-_]space[-_]size=}} in
    *[!0-9]*) "$node" -e '' </dev/null >/dev/null 2>&1 || unset NODE_OPTIONS ;;
  esac
}

# These run the project's own tools, so they keep the environment whole. Returns only if it cannot.
exec_recipe() {
  [ -n "$stamp" ] && { find_node && is_known_recent_node || find_managed_node; } || return 0
  drop_broken_node_options
  # A hook is over too soon to gain from four helper threads.
  exec "$node" --v8-pool-size=1 "$script" "$@"
}

set -f
IFS=" $NEWLINE" recipe=${1-} folder=${0%/lib/front}
script=$folder/$recipe
shift
arguments=$*

! is_switched_off || leave_quietly
keep_folder_alive
read_stamp
is_guard || exec_recipe "$@"
