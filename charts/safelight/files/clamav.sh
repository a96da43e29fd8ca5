#!/bin/sh
# Starts clamd without root, which the image's own entry point needs.
set -eu
: "${DATA:=/data}" "${SHIPPED:=/var/lib/clamav}" "${TMPDIR:=/tmp}" "${PORT:=3310}"
signatures=${SIGNATURES:-$DATA}
has_signatures() { find -L "$signatures" -maxdepth 1 \( -name '*.c[vl]d' -o -name '*.[hmnl][ds]b' \) | grep -q .; }

# AlertExceedsMax stops a file over the limit from reading as clean.
cat > "$TMPDIR/clamd.conf" <<END
DatabaseDirectory $signatures
Foreground yes
TCPSocket $PORT
${ADDRESS:+TCPAddr $ADDRESS}
AlertExceedsMax yes
StreamMaxLength $MAX_FILE_SIZE
MaxFileSize $MAX_FILE_SIZE
MaxScanSize $MAX_FILE_SIZE
END

if [ -z "${SIGNATURES:-}" ]; then
  has_signatures || cp -R "$SHIPPED"/. "$DATA" || true
  source="DatabaseMirror database.clamav.net"
  [ -z "${MIRROR:-}" ] || source="PrivateMirror $MIRROR"
  printf '%s\n' "DatabaseDirectory $DATA" "$source" > "$TMPDIR/freshclam.conf"
  # In the background, so that servers out of reach never keep clamd from starting. clamd notices new files itself.
  while :; do
    freshclam --config-file="$TMPDIR/freshclam.conf" --stdout --user="$(id -un)" || echo "The signatures could not be updated."
    touch "$TMPDIR/tried"
    if has_signatures; then sleep 21600; else sleep 600; fi
  done &
  # A first download brings several files, and clamd must not start on only one of them.
  has_signatures || until [ -e "$TMPDIR/tried" ]; do sleep 1; done
fi

has_signatures || echo "Waiting for signatures in $signatures. Set clamav.signatures.mirror or clamav.signatures.existingClaim."
until has_signatures; do sleep 2; done
exec clamd --config-file="$TMPDIR/clamd.conf"
