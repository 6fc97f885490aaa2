# shellcheck shell=sh

# Looking for words. The front does not parse a command: it only asks which words are anywhere in it.

# Sets $text to $1 in lower case, and $words to its words, with a space around each.
split_words() {
  result="$1 "
  for letters in Aa Bb Cc Dd Ee Ff Gg Hh Ii Jj Kk Ll Mm Nn Oo Pp Qq Rr Ss Tt Uu Vv Ww Xx Yy Zz; do
    case $result in *"${letters%?}"*) swap "${letters%?}" "${letters#?}" "$result" ;; esac
  done
  text=$result
  swap "\\'" "'" "$text"
  swap ";&|()<>{}/=:,@+~\`" ' ' "$result"

  words=' ' globs='' flags=''
  for word in $result; do
    # r"m" is rm.
    case $word in *[!\']\'*[!\']*) doubt=yes ;; esac
  done
  swap "'" ' ' "$result"
  for word in $result; do
    words="$words$word "
    case $word in
      \[ | \[\[) ;;
      *\[*) globs="$globs ${word%%\[*}*" ;;
      *[*?]*) globs="$globs $word" ;;
    esac
    case $word in -*) flags="$flags $word" ;; esac
  done
  # A value may be joined to its flag: env -Srm.
  for word in $flags; do
    case $word in --*) continue ;; esac
    word=${word#??}
    while [ "${#word}" -gt 1 ] && [ "${#word}" -lt 24 ]; do words="$words$word " word=${word#?}; done
  done
}

# Whether the shell could make words that are not in the text.
may_hide_words() {
  case $text in
    *[\$\`]* | *\\[0-9a-z\ ]* | *[!\ ]\\"$NEWLINE"* | *\{*,*\}* | *\{*..*\}*) ;;
    *.exe* | *.cmd* | *[!\ -~"$NEWLINE"]*) ;;
    *) return 1 ;;
  esac
}

# One of these words is there, or a glob that could stand for one.
has() {
  for word; do
    # shellcheck disable=SC2254
    case $words in *\ $word\ *) return 0 ;; esac
    for glob in $globs; do
      # shellcheck disable=SC2254
      case $word in $glob) return 0 ;; esac
    done
  done
  return 1
}

# The first words are one of these.
starts_with() {
  for start; do
    case $words in " $start "*) return 0 ;; esac
  done
  return 1
}

# The last word is one of these.
ends_with() {
  last=${words% }
  last=${last##* }
  for word; do
    # shellcheck disable=SC2254
    case $last in $word) return 0 ;; esac
  done
  return 1
}

# One of these letters is in a group of short flags, or starts a long one.
has_flag() {
  for flag in $flags; do
    case $flag in --[$1]* | -[$1]* | -[!-]*[$1]* | *[*?[]*) return 0 ;; esac
  done
  return 1
}

# One of these is anywhere in the text.
holds() {
  for piece; do
    case $text in *"$piece"*) return 0 ;; esac
  done
  return 1
}

# The word $1 is there, followed by something other than the rest of these.
strays_from() {
  program=$1 previous=''
  shift
  for glob in $globs; do
    # shellcheck disable=SC2254
    case $program in $glob) return 0 ;; esac
  done
  for word in $words; do
    if [ "$previous" = "$program" ]; then
      case " $* " in *" $word "*) ;; *) return 0 ;; esac
    fi
    previous=$word
  done
  return 1
}

# One of these words is there, other than in `git diff` or as a filter that reads only its pipe.
may_open() {
  has "$@" || return 1
  # These could put the quotes out of step.
  case $command in *[\#\<]* | *\\\'*) return 0 ;; esac
  case $input in *\\\"*\'* | *\'*\\\"*) return 0 ;; esac

  IFS=\' bare='' quoted=''
  for piece in $command; do
    if [ -n "$quoted" ]; then bare=${bare}text quoted=''; else bare=$bare$piece quoted=yes; fi
  done
  all_words=$words piped='' IFS='|'
  for stage in $bare; do
    IFS=" $NEWLINE"
    # shellcheck disable=SC2086
    forget_if_harmless ${stage%%[;)"$NEWLINE"]*}
    # After `||` comes no filter.
    piped=$stage
  done
  IFS=" $NEWLINE"
  has "$@"
  set -- $?
  words=$all_words
  return "$1"
}

forget_word() {
  words="${words%%" $1 "*} ${words#*" $1 "}"
}

# Takes the words that open no file in this command out of $words.
forget_if_harmless() {
  [ "${1-} ${3-}" != 'cd &&' ] || shift 3
  case "$* " in
    'git diff '* | 'git log '* | 'git show '* | 'git rev-parse '*)
      [ "$2" != diff ] || forget_word diff
      for word; do
        case $word in *\&*) break ;; HEAD | HEAD~[0-9]) forget_word head ;; esac
      done
      ;;
    *) ! reads_only_pipe "$@" || forget_word "$1" ;;
  esac
}

# A filter may have flags, counts and one pattern.
reads_only_pipe() {
  name=${1-} spare='' previous=''
  [ -n "$piped" ] || return 1
  case $name in grep | jq | sed | awk) spare=yes ;; head | tail | sort | uniq | cut | cat) ;; *) return 1 ;; esac
  shift
  for word; do
    case $name$previous,$word in
      *,\&\&) break ;;
      *[*?[]* | *,-*\&* | grep*,-*[rRef]* | *,-- | sed*,-*[ef]*) return 1 ;;
      *,-?* | *,2\>\&1 | *,2\>/dev/null) ;;
      head*,*[!0-9]* | tail*,*[!0-9]* | grep-[ABCm],*[!0-9]*) return 1 ;;
      head* | tail* | grep-[ABCm],*) ;;
      *) [ -n "$spare" ] && spare='' || return 1 ;;
    esac
    previous=$word
  done
}

# Output goes somewhere other than to another descriptor or to /dev/null.
redirects() {
  IFS='>'
  # shellcheck disable=SC2086
  set -- $text
  IFS=" $NEWLINE"
  shift
  for target; do
    case ${target# } in
      '' | \&[12][\ \;\|\&\)"$NEWLINE"]* | /dev/null[\ \;\|\&\)"$NEWLINE"]*) ;;
      *) return 0 ;;
    esac
  done
  return 1
}
