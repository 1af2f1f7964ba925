#!/bin/sh
# A build finds this under each compiler's name. It drops the flags that would keep the hook out of the program, or
# the program from starting within its memory limit. The machine's own compiler replaces one that is absent.
PATH=$STEPGRADE_PATH
for word; do
    shift
    case $word in
    -fsanitize=* | -static | -static-pie | -lasan) ;;
    *) set -- "$@" "$word" ;;
    esac
done
name=${0##*/}
command -v "$name" >/dev/null || case $name in
*++) name=c++ ;;
*) name=cc ;;
esac
exec "$name" "$@"
