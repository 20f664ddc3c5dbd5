# shellcheck shell=bash
# helpers.sh, for the scripts in by_hand/cross, which build clembed with other toolchains. Each keeps its downloads and
# builds in build-tests/<its name>, or in the folder that is its first argument, so that a second run is quick.
kept=$(realpath --canonicalize-missing "${1:-$(dirname "${BASH_SOURCE[0]}")/../../../build-tests/${0##*/}}")
mkdir -p "$kept"
source "$(dirname "${BASH_SOURCE[0]}")/../helpers.sh"
# shellcheck source=tests/support/requirements.sh
source "$support/requirements.sh"

cd "$scratch" || exit
unset CMAKE_BUILD_PARALLEL_LEVEL
quick=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0)

# step <function> [<argument>...]
step() {
    echo "${*//_/ }"
    "$@"
}

# build_folder <source> <build folder> [<CMake argument>...]
build_folder() {
    succeeds cmake -S "$1" -B "$2" "${quick[@]}" "${@:3}"
    succeeds cmake --build "$2"
}

# install_clembed <name> [<CMake argument>...]: builds in $kept/<name>, with no warning, and installs in $scratch/<name>.
install_clembed() {
    build_folder "$checkout" "$kept/$1" -DCLEMBED_WARNINGS_AS_ERRORS=ON -DCMAKE_INSTALL_LIBDIR=lib "${@:2}"
    succeeds cmake --install "$kept/$1" --prefix "$scratch/$1"
}

# own_apt <architecture> <argument of apt-get>...: uses this machine's Debian release, and changes nothing outside $kept.
own_apt() {
    local state=$kept/apt
    local apt=(apt-get -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o "Dir::State=$state"
        -o "Dir::State::Status=$state/status" -o "Dir::Cache=$state" -o "Dir::Etc::SourceList=$state/sources.list"
        -o "Dir::Etc::SourceParts=$state/none")
    mkdir -p "$state"/{lists,archives,none}
    : >"$state/status"
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Created-By: Packages' 'Origin: Debian' \
        "Codename: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | sort -u |
        sed 's/.*/deb &\ndeb-src &/' >"$state/sources.list"
    [[ -s $state/sources.list ]] || skip "Debian's package lists"
    succeeds "${apt[@]}" update
    succeeds "${apt[@]}" "${@:2}"
}

# Writes the sources of Debian's Boost.Program_options to boost/libs/program_options/src.
unpack_program_options() {
    local package
    package=$(dpkg-query --search /usr/include/boost/version.hpp)
    package=$(dpkg-query --show --showformat='${source:Package}' "${package%: *}")
    own_apt "$(dpkg --print-architecture)" source --download-only "$package"
    mkdir boost
    tar -xf boost*.orig.tar.?z -C boost --strip-components=1 --wildcards '*/libs/program_options/src'
}
