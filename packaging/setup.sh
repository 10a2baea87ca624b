# Sourced by the scripts beside it, from the root of the checkout.

# What building and running take, as Debian and Ubuntu name it.
build_packages=(gcc libc6-dev pkg-config libgl1-mesa-dev xorg-dev libxkbcommon-dev libgl1-mesa-dri)

# Installs those of the named Debian packages that are missing. On other systems it only names them.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    if [ "$(uname -s)" = Linux ]; then
      echo "This system has no apt. If a step below fails, install its equivalents of: $*" >&2
    else
      echo "Building needs a C compiler: Xcode's command line tools on macOS, MinGW-w64 on Windows." >&2
    fi
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" != 0 ]; then
    as_root=(sudo)
  fi
  echo "Installing missing system packages${as_root:+ through sudo}: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

need_command() {
  command -v "$1" >/dev/null || { echo "$1 is not installed. $2" >&2; exit 1; }
}

# Installs the npm packages of a folder, unless those of its present lock file are there.
need_node_modules() {
  local installed=$1/node_modules/.installed-lock
  cmp -s "$1/package-lock.json" "$installed" && return
  npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund --loglevel error >&2
  cp "$1/package-lock.json" "$installed"
}

build() {
  need_command go "Get Go 1.26 or later from https://go.dev/dl."
  echo "Building. The first time takes a few minutes." >&2
  go build -o .build/ ./app/tabwarden
}
