#!/bin/sh
# A very weak engine that speaks just enough of the Gomocup protocol for a match.
# It plays the first empty point to the right of the last stone, and knows no rule.

size=15
stones=' '
last=0,0

place() {
    stones="$stones$1 "
    last=$1
}

is_taken() {
    case $stones in *" $1 "*) return 0 ;; esac
    return 1
}

move() {
    x=${last%,*} y=${last#*,}
    while is_taken "$x,$y"; do
        x=$(((x + 1) % size))
        [ "$x" -eq 0 ] && y=$(((y + 1) % size))
    done
    place "$x,$y"
    echo "$x,$y"
}

while read -r command argument; do
    case $command in
    START) size=$argument stones=' ' && echo OK ;;
    ABOUT) echo 'name="my-engine", version="1"' ;;
    INFO) ;; # The rule and the limits. They get no answer.
    BEGIN) move ;;
    TURN) place "$argument" && move ;;
    BOARD) stones=' ' ;; # Lines of x,y,owner follow, and then DONE.
    *,*,*) place "${command%,*}" ;;
    DONE) move ;;
    END) exit ;;
    *) echo "UNKNOWN $command" ;;
    esac
done
