# shellcheck shell=sh

# Reading the call. The input is only ever data, and Node gets it unchanged.

BACKSLASH=\\

# Reads at most 64 KB. The dot keeps the last line end.
read_input() {
  { input=$(dd bs=4096 count=16; echo .); } 2>/dev/null
  input=${input%.}
}

# Sets $json to the input without its escapes. A " inside a string becomes ', so each one left is JSON's own.
unescape() {
  IFS=$BACKSLASH
  json='' escaped=''
  for piece in $input; do
    case $escaped$piece in
      yes) json=$json\\ escaped='' && continue ;;
      yes\"*) piece=\'${piece#?} ;;
      yes[nr]*) piece=$NEWLINE${piece#?} ;;
      yest*) piece=" ${piece#?}" ;;
      yes[bf/]* | yesu[[:xdigit:]][[:xdigit:]][[:xdigit:]][[:xdigit:]]*) piece=\\$piece ;;
      yes*) [ -z "$escaped" ] || doubt=yes ;;
    esac
    json=$json$piece escaped=yes
  done
  IFS=" $NEWLINE"
}

# Follows the JSON between two strings. $at is the path of keys, and $want is what may come next.
follow() {
  gap=$1
  while [ -n "$gap" ]; do
    case $want,$gap in
      *,[\ "$NEWLINE"]*) ;;
      colon,:*) want=value ;;
      value,\{\}* | value,\[\]*) want=next gap=${gap#?} ;;
      value,\{*) want=key at=$at. ;;
      value,\[*) at=$at.# ;;
      value,*) follow_scalar && continue ;;
      next,,*) case $at in *.#) want=value ;; .*) want=key at=${at%.*}. ;; *) doubt=yes ;; esac ;;
      next,\}*) case $at in *.# | '') doubt=yes ;; *) at=${at%.*} ;; esac ;;
      next,\]*) case $at in *.#) at=${at%.*} ;; *) doubt=yes ;; esac ;;
      *) doubt=yes ;;
    esac
    gap=${gap#?}
  done
}

follow_scalar() {
  scalar=${gap%%[],\} ]*}
  case $scalar in true | false | null) ;; '' | 0?* | *[!0-9]*) doubt=yes ;; esac
  want=next gap=${gap#"$scalar"}
}

# Sets $command, $paths, $session and $is_shell, and $doubt unless the input is one whole JSON object.
read_call() {
  command='' paths='' session='' is_shell='' at='' want=value in_string=''
  command_at='' expected_at=''
  case $input in *[[:cntrl:]]?* | [!\{]*) doubt=yes ;; esac
  unescape
  IFS=\"
  for piece in $json; do
    case $in_string,$want in
      ,*) check_type "$piece" && follow "$piece" ;;
      yes,key) at=$at$piece want=colon ;;
      yes,value) take_field "$at" "$piece" && want=next ;;
      *) doubt=yes ;;
    esac
    if [ -n "$in_string" ]; then in_string=''; else in_string=yes; fi
  done
  IFS=" $NEWLINE"
  [ "$want$at$in_string" = nextyes ] || doubt=yes
  # There is one command, in the field where this tool has it.
  [ "$command_at" = "$expected_at" ] || doubt=yes
}

# A guard cannot judge a call in which one of these is not a string.
check_type() {
  case $at,$want in
    .cwd,colon | .session_id,colon) case $1 in : | ': ') ;; *) doubt=yes ;; esac ;;
  esac
}
