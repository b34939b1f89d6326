# Sourced by the project's scripts.

# What the window loads as it starts, with a software adapter in case there is no other.
WINDOW_PACKAGES=(libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 libfontconfig1 libvulkan1 mesa-vulkan-drivers)

# Installs those of the named packages that are missing. Does nothing off Debian and Ubuntu.
install_packages() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=() sudo=()
  for package in "$@"; do
    [[ "$(dpkg-query -W -f='${Status}' "$package" 2>/dev/null)" == *"ok installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}"
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
