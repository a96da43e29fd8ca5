#!/bin/sh
# Builds the checkout and puts what an image needs into a folder: assemble.sh TARGET
set -eu
target=$1
cd "$(dirname "$0")/.."

npm run -s build
mkdir -p "$target/dist"
cp -r package.json package-lock.json .npmrc LICENSE bin data "$target"
cp -r dist/apps dist/libs dist/operator "$target/dist"

cd "$target"
npm ci --ignore-scripts --omit=dev --prefer-offline --loglevel=error
runtime=node_modules/onnxruntime-node
find "$runtime"/bin/* -mindepth 1 -maxdepth 1 ! -name linux -exec rm -r {} +
