#!/bin/sh
# A build finds this under each compiler's name. It drops the options that would keep the hook out of the program, or
# the program from starting within its memory limit, and asks for the debugging information that gives lines.
# The machine's own compiler replaces one that is absent, and is spared the options that it does not know.
PATH=$STEPGRADE_PATH
name=${0##*/}
replaced=
is_usual() { case $name in cc | gcc | c++ | g++) ;; *) return 1 ;; esac }
# A checked build is always made by the machine's own.
is_usable() { command -v "$name" >/dev/null && { is_usual || [ -z "$STEPGRADE_CHECKED" ]; }; }
is_usable || case $name in
*++*) name=c++ replaced=c++ ;;
*) name=cc replaced=c ;;
esac

is_known() {
    case $1 in
    -Werror*) return 1 ;; # Another compiler warns of other things.
    -Wl,*) ;;
    -[WQfmg]* | -stdlib=*) "$name" "$1" -fsyntax-only -x "$replaced" /dev/null 2>/dev/null ;;
    esac
}

library=-ldl
for word; do
    shift
    case $word in
    -fsanitize=* | -static | -static-pie | -lasan | -s) continue ;;
    -c | -E | -S | -M | -MM | -v | --version | -fsyntax-only) library= ;;
    esac
    if [ -z "$replaced" ] || is_known "$word"; then set -- "$@" "$word"; fi
done
is_usual || "$name" "$STEPGRADE_MEMORY" -fsyntax-only -x c /dev/null 2>/dev/null || STEPGRADE_MEMORY=
# shellcheck disable=SC2086 # The options are several words.
exec "$name" $STEPGRADE_CHECKED "$@" $STEPGRADE_OPTIONS $STEPGRADE_MEMORY -idirafter "$STEPGRADE_HEADERS" $library
