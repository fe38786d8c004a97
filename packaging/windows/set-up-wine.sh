#!/usr/bin/env bash
# set-up-wine.sh FOLDER: Windows x64 Python under Wine and box64, for root on Arm Debian.
# Everything is unpacked into FOLDER and nothing is installed. FOLDER/wine then runs a Windows program.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
mkdir -p "$1" && cd "$1"
mkdir -p apt/{lists/partial,cache/archives/partial} amd64 binutils root/usr/{bin,lib,sbin} home prefix

# Debian 13 has Wine 10 and box64. An apt of our own fetches them without touching the system's.
mirror=$(apt-get indextargets --no-release-info --format "\$(REPO_URI)" | grep -v security | sed -n 1p)
keyring=/usr/share/keyrings/debian-archive-keyring.gpg
echo "deb [arch=arm64,amd64 signed-by=$keyring] $mirror trixie main" > apt/sources.list
touch apt/status
cat > apt/apt.conf <<END
Dir::Etc::SourceList "$PWD/apt/sources.list";
Dir::Etc::SourceParts "/nonexistent";
Dir::Cache "$PWD/apt/cache";
Dir::State::Lists "$PWD/apt/lists";
Dir::State::status "$PWD/apt/status";
APT::Architectures { "arm64"; "amd64"; };
APT::Install-Recommends "false";
APT::Sandbox::User "root";
END
apt=(apt-get -c "$PWD/apt/apt.conf" -y -qq)
"${apt[@]}" update
"${apt[@]}" --download-only install box64 dash coreutils sed grep liblzma5 libc-bin \
  libfontconfig1 libfreetype6 fonts-liberation fonts-dejavu-core \
  libx11-6 libxext6 libxrender1 libxrandr2 libxi6 libxcursor1 libxfixes3 libxcomposite1 libxinerama1 libxxf86vm1
(cd amd64 && "${apt[@]}" download {wine64,libwine,libunwind8,liblzma5,libgcc-s1}:amd64 libz-mingw-w64 fonts-wine)

for folder in bin lib sbin; do ln -sfn "usr/$folder" "root/$folder"; done
for package in apt/cache/archives/*.deb amd64/*.deb; do
  dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C root
done
mkdir -p root/{proc,dev,sys,tmp/.X11-unix,usr/lib/x86_64-linux-gnu/wine/i386-windows} "root$PWD"
echo 'root:x:0:0::/root:/bin/sh' > root/etc/passwd
# Wine's own install step makes its zlib1.dll.
dpkg-deb --ctrl-tarfile amd64/libwine_*.deb | tar -xO ./postinst > root/tmp/postinst
chroot root sh /tmp/postinst configure
# Starting the server through box64 by name spares the kernel a binfmt rule.
printf '#!/bin/sh\nexec box64 /usr/lib/wine/wineserver64 -p5 "$@"\n' > root/usr/lib/wine/wineserver
printf '#!/bin/sh\n' > root/usr/bin/lscpu
chmod +x root/usr/bin/lscpu
chroot root ldconfig
install -m 755 "$here/wine.sh" wine
./wine wineboot -i > boot.log 2>&1 < /dev/null

export MAMBA_ROOT_PREFIX=$PWD/mamba
conda=(micromamba create -q -y --platform win-64 -c conda-forge)
"${conda[@]}" -p "$PWD/prefix/drive_c/Python313" python=3.13

# Qt needs two parts of Windows that Wine 10 lacks. These stand in for them, and belong in no package.
system=prefix/drive_c/windows/system32
"${conda[@]}" -p "$PWD/icu" --no-deps icu=78
cp icu/Library/bin/icu{uc,dt}78.dll "$system"
(cd binutils && apt-get -qq -o APT::Sandbox::User=root download binutils-mingw-w64-x86-64 && dpkg-deb -x ./*.deb .)
mingw=binutils/usr/bin/x86_64-w64-mingw32
{
  echo EXPORTS
  for name in UCNV_{FROM,TO}_U_CALLBACK_SUBSTITUTE ucnv_{open,close,reset,getMaxCharSize,getName} \
    ucnv_{{get,set}{To,From}UCallBack,cb{To,From}UWriteUChars,{to,from}{Unicode,UCountPending}} \
    ucnv_{getStandardName,getAvailableName,countAvailable}; do
    echo "$name=icuuc78.${name}_78"
  done
} > icuuc.def
"$mingw-ld" --shared -e 0 icuuc.def -o "$system/icuuc.dll"
printf '.globl zero\nzero: xor %%eax,%%eax\nret\n' | "$mingw-as" -o zero.o
{
  echo EXPORTS
  printf '%s=zero\n' GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW
} > mscms.def
rm -f "$system/mscms.dll"
"$mingw-ld" --shared -e 0 zero.o mscms.def -o "$system/mscms.dll"
touch ready
