#!/usr/bin/env bash
# wine PROGRAM ARGUMENTS, from a folder under the one that set-up-wine.sh made and copied this into.
# The program sees that folder alone, and no network. WINE_VARIABLES holds more NAME=VALUE words for it.
set -euo pipefail
folder=$(dirname "$(realpath "$0")")
root=$folder/root
if [ -z "${WINE_UNSHARED:-}" ]; then
  WINE_UNSHARED=1 exec nice unshare --mount --net "$0" "$@"
fi

mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
mount --rbind /sys "$root/sys"
mount --bind "$folder" "$root$folder"
mount --bind /tmp/.X11-unix "$root/tmp/.X11-unix"
read -ra variables <<< "${WINE_VARIABLES:-}"
exec chroot "$root" env -i -C "$PWD" PATH=/usr/bin HOME="$folder/home" LC_CTYPE=C.UTF-8 DISPLAY="$DISPLAY" \
  WINEPREFIX="$folder/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d;mscms=n" \
  BOX64_LOG=0 BOX64_NOBANNER=1 BOX64_LD_LIBRARY_PATH=/usr/lib/x86_64-linux-gnu "${variables[@]}" \
  box64 /usr/lib/wine/wine64 "$@"
