#!/bin/bash
# Installs the committed tree as a user would, and builds an example against it by pkg-config and by
# CMake. The source goes through a git URL and then `cargo package`, so both must be complete.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

git clone --quiet "file://$root" clone
(cd clone && cargo package --quiet --locked --no-verify --target-dir "$work")
# Fresh times, so that nothing passes for built already.
tar -x --touch -f package/quda-rs-*.crate
make -C quda-rs-*/ install PREFIX="$work/staged here" PROFILE=dev CARGO_TARGET_DIR="$root/target/install"
cp -r quda-rs-*/examples .
rm -rf clone quda-rs-*
mv "staged here" prefix

read -ra flags < <(PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig pkg-config --cflags --libs quda)
cc examples/minimal.c "${flags[@]}" -o minimal
./minimal
cmake -S examples -B build -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build build
build/minimal
prefix/bin/quda info
