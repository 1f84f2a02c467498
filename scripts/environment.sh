# What the scripts share. They source it, after setting $root to the checkout.

python="$root/.venv/bin/python"

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

make_venv() {
  for candidate in python3 python python3.14 python3.13 python3.12 python3.11; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$candidate" -m venv --without-pip "$root/.venv"
      return
    fi
  done
  fail "Ninth Box needs Python 3.11 or later on the PATH."
}

# Usage: install_python server|tools. It does nothing while the last install still holds.
install_python() {
  stamp="$root/.venv/installed-$1"
  wanted="$root $(cat "$root/pyproject.toml" "$root/requirements.lock" | cksum)"
  if [ -x "$python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
    return
  fi

  echo "Installing into .venv ..." >&2
  [ -x "$python" ] || make_venv
  "$python" -m pip --version >/dev/null 2>&1 || "$python" -m ensurepip >/dev/null ||
    fail "This Python has no pip. On Debian or Ubuntu: sudo apt-get install python3-venv"
  # The tools are everything in the lock file. The server takes only its versions from there.
  if [ "$1" = tools ]; then lock=--requirement; else lock=--constraint; fi
  "$python" -m pip install --quiet --disable-pip-version-check \
    "$lock" "$root/requirements.lock" --editable "$root"
  printf '%s\n' "$wanted" >"$stamp"
}

# Usage: install_node folder [npm options]. It does nothing while the last install still holds.
install_node() (
  command -v npm >/dev/null || fail "This needs Node.js 20 or later, with npm."
  cd "$1"
  shift
  # npm writes this file last, on each install.
  [ node_modules/.package-lock.json -nt package-lock.json ] 2>/dev/null ||
    npm ci --no-audit --no-fund "$@" >&2
)
