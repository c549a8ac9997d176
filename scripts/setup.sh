# shellcheck shell=bash
# Sourced by every script. Installs what is missing into git-ignored folders, and needs no network
# when nothing is. Keep to bash 3.2, which macOS ships.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
ROOT=$PWD

# The oldest release that we support, which the pytest plugin pins. It lives in .venv.
OLDEST_HOME_ASSISTANT=2026.10.4
PYTHON_RANGE='>=3.14.2,<3.15'

export PATH="$PATH:$ROOT/.cache/uv/bin"
export UV_PYTHON_INSTALL_DIR="$ROOT/.cache/uv-python"
# Without cached bytecode, each start of Home Assistant or pytest compiles for ten seconds.
unset PYTHONDONTWRITEBYTECODE

fail() {
  echo "$*" >&2
  exit 1
}

need_uv() {
  command -v uv >/dev/null ||
    python3 -m pip install --quiet --target .cache/uv uv ||
    fail "Could not install uv with pip. Install uv and run this again."
}

# Prints what to give to `uv venv --python`. A bare range makes uv download a Python.
choose_python() {
  local conda
  uv python find --system --no-project "$PYTHON_RANGE" 2>/dev/null && return
  if [ ! -x .cache/python/bin/python ] && conda=$(command -v micromamba || command -v conda); then
    "$conda" create --quiet --yes --prefix "$ROOT/.cache/python" \
      --override-channels --channel conda-forge "python$PYTHON_RANGE" >&2
  fi
  if [ -x .cache/python/bin/python ]; then
    echo "$ROOT/.cache/python/bin/python"
  else
    echo "$PYTHON_RANGE"
  fi
}

# install FOLDER REQUIREMENTS
install() {
  cmp -s "$2" "$1/installed.txt" && return
  echo "Installing $2 into $1" >&2
  need_uv
  [ -x "$1/bin/python" ] || uv venv --quiet --python "$(choose_python)" "$1"
  uv pip install --quiet --python "$1" --no-deps --requirement "$2"
  cp "$2" "$1/installed.txt"
}

# Makes .venv, and the environment of the release that HOME_ASSISTANT_VERSION names.
# Leaves that release's list of packages in PINS.
prepare() {
  local version=${HOME_ASSISTANT_VERSION:-$OLDEST_HOME_ASSISTANT} folder=.venv
  PINS=requirements/development.txt
  install .venv "$PINS"
  if [ "$version" != "$OLDEST_HOME_ASSISTANT" ]; then
    folder=.cache/home-assistant-$version
    PINS=requirements/home-assistant-$version.txt
    [ -f "$PINS" ] || fail "Home Assistant $version is not pinned. See docs/development.md."
    install "$folder" "$PINS"
  fi
  export HOME_ASSISTANT_PYTHON="$ROOT/$folder/bin/python"
  export PATH="$ROOT/.venv/bin:$PATH" PYTHONPATH="$ROOT"
}

# Runs a command with no network but its own loopback, where the system allows that. Home Assistant
# otherwise opens an mDNS socket on the real network. The command also gets mounts of its own.
isolated() {
  local private=(unshare --map-root-user --net --mount)
  local loopback='ip link set lo up && ip route add 224.0.0.0/4 dev lo'
  if "${private[@]}" sh -c "$loopback" 2>/dev/null; then
    exec "${private[@]}" sh -c "$loopback"' && exec "$@"' sh "$@"
  fi
  echo "No network namespace is available here, so this runs on the machine's own loopback." >&2
  exec "$@"
}
