# shellcheck shell=sh

# Finding Node. An agent that was started from a desktop has none of the PATH that a shell profile sets.

# Sets $node to the newest Node of the first version manager that has one.
find_managed_node() {
  data=${XDG_DATA_HOME:-$HOME/.local/share} node=''
  set +f
  for versions in \
    "${NVM_DIR:-$HOME/.nvm}/versions/node" "${XDG_CONFIG_HOME:-$HOME/.config}/nvm/versions/node" \
    "${FNM_DIR:-$data/fnm}/node-versions" "$HOME/.fnm/node-versions" \
    "$HOME/Library/Application Support/fnm/node-versions" \
    "${VOLTA_HOME:-$HOME/.volta}/tools/image/node" \
    "${MISE_DATA_DIR:-$data/mise}/installs/node" \
    "${ASDF_DATA_DIR:-$HOME/.asdf}/installs/nodejs"; do
    for version in "$versions"/*; do
      case ${version##*/} in 1[6-9].* | [2-9][0-9].* | v1[6-9].* | v[2-9][0-9].*)
        prefer "$version/bin/node" "$version/installation/bin/node" ;;
      esac
    done
    [ -z "$node" ] || break
  done
  [ -n "$node" ] || prefer /usr/local/opt/node*/bin/node \
    /opt/homebrew/opt/node*/bin/node /opt/homebrew/bin/node \
    /home/linuxbrew/.linuxbrew/bin/node "$HOME/.linuxbrew/bin/node" \
    "${HOMEBREW_PREFIX:-/opt/homebrew}/bin/node" "${VOLTA_HOME:-$HOME/.volta}/bin/node"
  set -f
  [ -n "$node" ]
}

# Takes the last of these that can be run.
prefer() {
  for candidate; do
    [ ! -x "$candidate" ] || node=$candidate
  done
}

# Sets $result to the path of $node. `$(command -v node)` would cost a process.
locate_node() {
  result=$node IFS=:
  for place in $PATH; do
    [ ! -x "$place/$node" ] || { result=$place/$node && break; }
  done
  IFS=" $NEWLINE"
}

find_node() {
  node=node
  ! command -v node >/dev/null 2>&1 || return 0
  # npm and the like are beside it.
  find_managed_node && export PATH="${node%/*}:$PATH"
}

is_recent_node() {
  case $(NODE_OPTIONS='' "$node" --version 2>/dev/null) in
    v16.1[4-9].* | v16.[2-9][0-9].* | v1[7-9].* | v[2-9][0-9].*) ;;
    *) return 1 ;;
  esac
}

# Asking costs a start of Node, so a yes is remembered.
is_known_recent_node() {
  locate_node
  swap / - "$result"
  note=${TMPDIR:-/tmp}/hookkit-recent$result
  [ ! -e "$note" ] || return 0
  is_recent_node || return 1
  leave_note
}
