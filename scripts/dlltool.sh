#!/usr/bin/env bash
# MinGW's dlltool for package.sh, made to work in a folder with spaces in its path. It hands the
# names of its temporary files to the assembler unquoted, so they have to be relative.
set -euo pipefail

arguments=()
while (($#)); do
    if [[ $1 == --temp-prefix ]]; then
        cd "$(dirname "$2")"
        arguments+=("$1" "${2##*/}")
        shift
    else
        arguments+=("$1")
    fi
    shift
done
exec x86_64-w64-mingw32-dlltool "${arguments[@]}"
