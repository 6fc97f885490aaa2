#!/bin/sh
# Runs checks.js on Windows Node under Wine, with no network.
# The first run sets Wine up in $HOOKKIT_WINE, which takes about 900 MB.
set -eu

for program in wine micromamba unshare; do
  command -v $program >/dev/null || {
    echo "test:windows needs $program. On Windows itself, run: node test/windows/checks.js" >&2
    exit 1
  }
done

folder=${HOOKKIT_WINE:-${XDG_CACHE_HOME:-$HOME/.cache}/hookkit-wine}
mkdir -p "$folder/home"
folder=$(cd "$folder" && pwd)
export WINEPREFIX="$folder/prefix" WINEPATH='C:\node' WINEDEBUG=-all LANG=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='

# Wine links its profile's folders into $HOME, so it gets a scratch one.
offline() {
  HOME="$folder/home" unshare --map-root-user --net sh -c "$1"
}

if [ ! -e "$WINEPREFIX/drive_c/node/node.exe" ]; then
  offline 'wineboot -i && wine winecfg -v win10 && wineserver -w'
  MAMBA_ROOT_PREFIX="$folder/mamba" micromamba create -qy -p "$WINEPREFIX/drive_c/node" \
    -c conda-forge --platform win-64 nodejs=20
fi
# Wine serves \\server\team from here.
mkdir -p "$WINEPREFIX/dosdevices/unc/server/team"
export HOOKKIT_SHARE='\\server\team'

# Under Wine, Node cannot write to a Unix pipe, so its output goes through a file.
export OUT="$folder/out"
cd "$(dirname "$0")"
status=0
# shellcheck disable=SC2016
offline 'wine node checks.js </dev/null >"$OUT" 2>&1; code=$?; wineserver -k; exit $code' || status=$?
cat "$OUT"
exit $status
