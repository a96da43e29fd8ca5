#!/bin/sh
# Adds ONNX Runtime's CUDA provider to an assembled folder: add-cuda-provider.sh FOLDER
#
# onnxruntime-node's own script asks NuGet for a package that is not published for every release. Microsoft's wheel on
# PyPI has the provider, and the runtime that it was built with, so both are taken from there.
set -eu
version=1.31.1
sha256=e26c475fe361b2015f45b4b824bd13f0bb20204e59b62814e6f0acd5f3d491a6

runtime=$1/node_modules/onnxruntime-node
if ! grep -q "\"version\": \"$version\"" "$runtime/package.json"; then
  echo "onnxruntime-node is no longer $version: update the version and the checksum in $0" >&2
  exit 1
fi

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
echo "onnxruntime-gpu==$version --hash=sha256:$sha256" > "$work/requirements.txt"
python3 -m pip download --quiet --no-cache-dir --no-deps --only-binary=:all: --python-version 3.11 \
  --platform manylinux_2_28_x86_64 --dest "$work" --requirement "$work/requirements.txt"
python3 -m zipfile --extract "$work"/*.whl "$work"

cd "$runtime"/bin/*/linux/x64
libraries=$work/onnxruntime/capi
install "$libraries/libonnxruntime.so.$version" libonnxruntime.so.1
install "$libraries/libonnxruntime_providers_cuda.so" "$libraries/libonnxruntime_providers_shared.so" .
