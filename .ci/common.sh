# shellcheck shell=bash
# Sourced by each script: stops at the first failure, enters the checkout, and finds CI's own tools.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools=${XDG_CACHE_HOME:-$HOME/.cache}/bregman-ci
PATH=$tools/python/bin:$tools/cargo/bin:$PATH

export every_board=host,m0,m3,m4f,m4f-softfp,m7,m7-softfp,m33,m33-nodsp,m55,rv32imc,rv32imafc,aarch64

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "error: $*" >&2
  exit 1
}

# refuses PATTERN COMMAND...: the command must fail, and say why in words that match the pattern.
refuses() {
  if "${@:2}" >"$scratch/refusal" 2>&1; then fail "${*:2} succeeded"; fi
  tr -s '\n ' ' ' <"$scratch/refusal" | grep -E "$1" >/dev/null ||
    fail "${*:2} did not say '$1': $(<"$scratch/refusal")"
}

# repository FOLDER: a git repository that holds the working tree as its one commit.
repository() {
  git init --quiet --initial-branch=main "$1"
  git ls-files -z --cached --others --exclude-standard | tar -c --null -T - --ignore-failed-read |
    tar -x -C "$1"
  git -C "$1" add --all
  git -C "$1" -c user.name=CI -c user.email=ci@localhost commit --quiet --message='Working tree'
}

# The oldest Rust that Cargo.toml claims.
minimum_rust() { sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml; }

# The functions that the C header declares, in name order.
c_functions() { gcc -E -P include/bregman.h | grep -oP '\bbregman_\w+(?=\()' | sort; }

# The constant tables that it declares.
c_tables() { gcc -E -P include/bregman.h | sed -En 's/^extern const .*\b(bregman_\w+);$/\1/p' | sort; }

# snippets LANGUAGE DOCUMENT...: writes each fenced block in that language to a file, and names it.
snippets() {
  awk -v language="$1" -v folder="$scratch" '
    /^```/ { file = "" }
    file { print > file }
    $0 == "```" language {
      document = FILENAME
      sub(".*/", "", document)
      print (file = folder "/" document "-" FNR "." language)
    }' "${@:2}"
}
