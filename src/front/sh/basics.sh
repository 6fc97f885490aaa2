# shellcheck shell=sh

NEWLINE='
'

# Sets $result to $3, with $2 in place of each of the characters $1.
swap() {
  IFS=$1
  # shellcheck disable=SC2086
  set -- "$2" $3
  IFS=$1
  shift
  result="$*"
  IFS=" $NEWLINE"
}

# Makes the empty file $note if it can, and never through a link that someone else left there.
leave_note() {
  (set -C && : >"$note") 2>/dev/null
  return 0
}
