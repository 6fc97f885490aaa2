# shellcheck shell=sh

# Without a Node that can run the script, work goes on. A guard denies only what is plainly its business.

# Sets $section to the recipe's part of hookkit.json, without white space.
read_options() {
  section=''
  [ -r "$folder/hookkit.json" ] || return 0
  while read -r line || [ -n "$line" ]; do section="$section $line"; done <"$folder/hookkit.json"
  swap " 	" '' "$section"
  case $result in
    *\""$recipe"\":*) section=${result#*\""$recipe"\":} ;;
    *) section='' ;;
  esac
}

fails_open() {
  read_options
  case ${section%%\":\{*} in *\"failOpen\":true*) ;; *) return 1 ;; esac
}

# Sets $paths to the files that a patch names, since its other lines are only data.
read_patch() {
  paths='' IFS=$NEWLINE
  for line in $1; do
    case $line in '*** '*File:* | '*** Move to:'*) paths="$paths ${line#*:}" ;; esac
  done
  IFS=" $NEWLINE"
}

only_mentions() {
  starts_with echo printf grep rg gh 'git commit' 'git grep' 'git log'
}

is_plain_offence() {
  case $command in *'*** Begin Patch'*) read_patch "$command" && is_shell='' ;; esac
  if [ -n "$is_shell" ] || [ -z "$paths" ]; then
    # Each part of a line by itself, so that `rm a; ls -r` is no recursive delete.
    swap ';&|' "$NEWLINE" "$command"
    IFS=$NEWLINE
    for part in $result; do
      split_words "${part%%>*}" && globs='' && plain_command && return 0
      case $part in *\>*) split_words "${part#*>}" && globs='' && plain_output && return 0 ;; esac
    done
    return 1
  fi
  split_words "$paths" && globs='' && plain_path
}

tell_once() {
  case $session in *[!0-9A-Za-z_-]*) session='' ;; esac
  note=${TMPDIR:-/tmp}/hookkit-$1-$session
  [ ! -e "$note" ] || return 0
  leave_note
  print_news "$2"
}

# Each agent finds the reason in one of these three places.
deny() {
  printf '{"decision":"block","reason":"%s",' "$1"
  printf '"permissionDecision":"deny","permissionDecisionReason":"%s"}\n' "$1"
  echo "$1" >&2
  exit 2
}

# $1 says what is needed.
go_on_reduced() {
  read_call
  if ! is_guard; then
    tell_once "$recipe" "hookkit $recipe cannot run: $1"
  elif ! fails_open && is_plain_offence; then
    deny "$recipe denies this call, since it cannot look at it closely: $1 Tell the user."
  else
    tell_once reduced "hookkit's guards are reduced to a few plain checks. $recipe cannot run: $1"
  fi
  exit 0
}
