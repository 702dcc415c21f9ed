# shellcheck shell=bash
# For checks that need a Debian 12 with nothing on it. It gives them $scratch and make_debian_root.

if ((EUID != 0)); then
  echo "This check makes a Debian root, so it must run as root." >&2
  exit 3
fi
scripts/install deploy
scratch=$(mktemp -d -p "${TMPDIR:-/var/tmp}")
trap 'rm -rf --one-file-system "$scratch"' EXIT
chmod 755 "$scratch"

# Takes mmdebstrap's flags. The root is $scratch/root, and fetches packages as this machine does.
make_debian_root() {
  mmdebstrap --quiet --variant=minbase --aptopt="$(apt-config dump Acquire | grep -v '::IndexTargets')" \
    "$@" bookworm "$scratch/root"
}
