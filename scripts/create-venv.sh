#!/bin/sh
# Usage: create-venv.sh DIRECTORY VERSION [INTERPRETER]
# Ensures that DIRECTORY is a virtual environment of Python VERSION, such as 3.14.
# An environment of another version is replaced. With INTERPRETER, no other one is tried.
set -eu
directory=$1 version=$2 interpreter=${3:-}

# Prints the real executable of "$1" if it is Python $version and can create an environment.
resolve_interpreter() {
  # A pyenv shim runs only the versions that PYENV_VERSION selects.
  PYENV_VERSION=$version "$1" -c '
import ensurepip, sys
assert "%d.%d" % sys.version_info[:2] == sys.argv[1]
print(sys._base_executable)' "$version" 2>/dev/null
}

if [ -x "$directory/bin/pip" ] && resolve_interpreter "$directory/bin/python" >/dev/null; then
  exit 0
fi

if [ -n "$interpreter" ]; then
  if ! executable=$(resolve_interpreter "$interpreter"); then
    echo "PYTHON=$interpreter is not Python $version with the venv module." >&2
    exit 1
  fi
else
  executable=$(resolve_interpreter "python$version" || resolve_interpreter python3 || true)
fi
if [ -z "$executable" ] && ! command -v uv >/dev/null; then
  echo "Install Python $version with its venv module, or uv, which downloads it, and try again." >&2
  exit 1
fi

echo "Creating $directory with Python $version." >&2
if [ -n "$executable" ]; then
  exec "$executable" -m venv --clear "$directory"
fi
exec uv venv --quiet --no-project --clear --seed --python "$version" "$directory"
