#!/bin/sh
# Fails if the CUDA provider in an assembled folder needs a library that this system lacks: check-cuda-libraries.sh FOLDER
set -eu
needs=$(ldd "$1"/node_modules/onnxruntime-node/bin/*/linux/x64/libonnxruntime_providers_cuda.so)
# The driver's own library is mounted when the container starts.
missing=$(echo "$needs" | awk '/not found/ && $1 != "libcuda.so.1" { print $1 }')
# These are opened by name when they are first needed, so ldd does not list them.
for library in libcudnn.so.9 libcufft.so.12; do
  /sbin/ldconfig -p | grep -qF "$library " || missing="$missing $library"
done
if [ -n "$missing" ]; then
  echo "The CUDA provider needs libraries that the base image lacks: $(echo "$missing" | xargs)" >&2
  exit 1
fi
