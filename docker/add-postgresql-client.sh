#!/bin/sh
# Puts pg_dump, pg_restore and psql into a folder, with their libraries: add-postgresql-client.sh TARGET
# They come from conda-forge, because pg_dump refuses a server that is newer than itself, and Debian 13 has release 17.
set -eu
target=$1
cd "$(dirname "$0")/.."

bin=$(SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt node --input-type=module --eval "
  import { ensureEnvironment } from '#toolchain';
  console.log(await ensureEnvironment({ name: 'postgresql', title: 'PostgreSQL', conda: ['postgresql=18'] }));")
mkdir -p "$target/bin" "$target/lib"
for program in pg_dump pg_restore psql; do
  cp "$bin/$program" "$target/bin"
  ldd "$bin/$program" | awk -v prefix="${bin%/bin}" 'index($3, prefix) == 1 { print $3 }' | xargs cp -t "$target/lib"
done
