# shellcheck shell=sh
# Sourced by the other scripts, which set $root: keeps .venv and node_modules up to date.

venv="${root:?}/.venv"

find_python() {
  for python in "${PYTHON:-python3}" python python3.14 python3.13 python3.12 python3.11; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
  done
  echo "Tallynight needs Python 3.11 or newer, and none is on PATH." >&2
  echo "Get it from https://www.python.org/downloads/ or your system's packages, and start again." >&2
  exit 1
}

# install_project EXTRAS, for example: install_project "[dev]"
install_project() {
  stamp="$venv/.installed$1"
  # The path counts too: a virtual environment stops working when its folder moves.
  wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
  # Upgrading the system can take away the Python that it was made with.
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && "$venv/bin/python" -c 'import django' 2>/dev/null && return
  find_python
  echo "Installing Tallynight into $venv. This takes a minute or two, and needs the internet." >&2
  # One that works is kept, since laying another Python over it would break it.
  if [ "$(cat "$venv/.folder" 2>/dev/null)" != "$root" ] || ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
    "$python" -m venv --clear "$venv"
    echo "$root" >"$venv/.folder"
  fi
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
    --constraint "$root/constraints.txt" --editable "$root$1" >&2
  echo "$wanted" | tee "$venv/.installed" >"$stamp"
}

can_install_packages() { [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; }

install_packages() {
  can_install_packages || { echo "Install these first: $*" >&2 && exit 1; }
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

install_node_modules() {
  command -v npm >/dev/null || install_packages nodejs npm
  stamp="$root/node_modules/.installed"
  wanted=$(cksum <"$root/package.json")
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
  echo "Installing Biome, TypeScript and oidc-provider into $root/node_modules ..." >&2
  (cd "$root" && npm install --include=dev --ignore-scripts --no-audit --no-fund >&2)
  echo "$wanted" >"$stamp"
}
