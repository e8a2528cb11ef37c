# shellcheck shell=bash
# What scripts/run, scripts/test and .ci/run share: installing packages, and building.
# shellcheck disable=SC2034 # the scripts that source this file use the lists

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${WAVEGRID_BUILD:-$root/build}

# Debian's and Ubuntu's names. "a|b" takes the first that a release has. "?a" is skipped where it has none.
run_packages=(
    gcc g++ libc6-dev cmake ninja-build 'pkgconf|pkg-config'
    libvulkan-dev mesa-vulkan-drivers libglfw3-dev libcglm-dev
    glslang-tools glslang-dev libshaderc-dev spirv-tools '?spirv-tools-dev' libspirv-cross-c-shared-dev
    libpng-dev zlib1g-dev 'libjpeg-dev|libjpeg62-turbo-dev|libjpeg-turbo8-dev' libjansson-dev
    libstb-dev fonts-dejavu-core '?libimgui-dev'
    '?clang' '?lld' '?wasi-libc' '?libclang-rt-dev-wasm32'
)
test_packages=(
    libcmocka-dev vulkan-validationlayers python3-pytest python3-numpy python3-pil python3-matplotlib
    python3-scipy python3-mpmath python3-skimage
    ffmpeg admesh assimp-utils parallel imagemagick
    xvfb xauth xdotool openbox wmctrl xclip x11-utils x11-apps
    locales groff-base binutils dpkg-dev file '?chromium' '?chromium-sandbox'
)
windows_packages=(
    gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix libz-mingw-w64-dev spirv-headers libimgui-dev dpkg-dev python3
)
wine_packages=(wine wine64)
lint_packages=(
    git gcc-mingw-w64-x86-64-posix clang clang-format clang-tidy shellcheck black flake8 mypy node-typescript eslint
)

say() {
    echo "${0##*/}: $*" >&2
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$1" 2>/dev/null) =~ (^| )installed ]]
}

is_available() {
    [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]
}

# Prints the first of an entry's names for which the test holds.
first_name() {
    local test=$1 name names
    IFS='|' read -ra names <<<"${2#\?}"
    for name in "${names[@]}"; do
        if "$test" "$name"; then
            echo "$name"
            return 0
        fi
    done
    return 1
}

apt_get() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 "$@" >&2 </dev/null
}

fetch_packages() {
    local entry name names=()
    apt_get update || say "could not refresh the package lists; going on with those there are"
    for entry in "$@"; do
        if name=$(first_name is_available "$entry"); then
            names+=("$name")
        elif [[ $entry != \?* ]]; then
            say "apt has no $entry. Wavegrid needs Debian 12, Ubuntu 24.04 with 'universe', or later."
            return 3
        fi
    done
    ((${#names[@]} == 0)) || apt_get install --yes --no-install-recommends "${names[@]}" || return 3
}

list_packages() {
    local entries=("${@#\?}")
    echo "${entries[@]%%|*}"
}

# install_packages PURPOSE ENTRY...
install_packages() {
    local purpose=$1 entry missing=() needed=0 wanted=()
    shift
    [[ -z ${WAVEGRID_NO_INSTALL:-} ]] || return 0
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        [[ -e $build/wavegrid ]] ||
            say "this system has no apt. Install its equivalents of what $purpose needs: $(list_packages "$@")"
        return 0
    fi
    for entry in "$@"; do
        first_name is_installed "$entry" >/dev/null && continue
        missing+=("$entry")
        [[ $entry == \?* ]] || needed=1
        if [[ $entry != \?* ]] || first_name is_available "$entry" >/dev/null; then
            wanted+=("$entry")
        fi
    done
    ((${#wanted[@]} > 0)) || return 0
    if ((EUID == 0)) || command -v sudo >/dev/null; then
        say "installing only what $purpose needs: $(list_packages "${wanted[@]}")"
        fetch_packages "${missing[@]}" && return 0
    fi
    ((needed)) || return 0
    say "could not install the packages. As root, run: apt-get install $(list_packages "${wanted[@]}")"
    return 3
}

# Debian has no package of Khronos's validator, so it goes into the build folder. Its test is skipped without it.
install_gltf_validator() {
    [[ -z ${WAVEGRID_NO_INSTALL:-} && ! -d $build/node_modules/gltf-validator ]] || return 0
    command -v npm >/dev/null || install_packages "checking GLB files" npm
    npm install --prefix "$build" --no-save --ignore-scripts --silent gltf-validator@2.0.0-dev.3.10 >&2 ||
        say "could not install gltf-validator"
}

# configure FOLDER [CMAKE OPTION]...
configure() {
    local folder=$1
    shift
    # The variable, unlike -G, gives way to the generator that a folder already has.
    if command -v ninja >/dev/null; then
        export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
    fi
    cmake -S "$root" -B "$folder" --log-level=WARNING "$@"
}

# compile FOLDER [CMAKE OPTION]...
compile() {
    cmake --build "$@" --parallel "$(nproc)"
}
