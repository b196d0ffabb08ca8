#!/bin/sh
# A scripted engine. It plays the first free point of its list, and has the habit that it is given.
# usage: engine.sh HABIT [POINT...]
# It writes its process id to `ids` and the commands it reads to `heard-HABIT`.

habit=$1
shift
points=${*:-0,0 2,0 4,0 6,0 8,0 0,2 2,2 4,2 6,2 8,2 0,4 2,4 4,4 6,4 8,4}
taken=' '
echo $$ >>ids

leave_a_child() {
    sleep 600 &
    echo $! >>ids
}

move() {
    case $habit in
    crash) echo 'out of cheese' >&2 && exit 7 ;;
    panic) printf 'thread panicked:\nthe cause\nnote: no backtrace\n' >&2 && exit 101 ;;
    hopeful) echo 'MESSAGE depth 6 ev 900 n 2k' ;;
    gloomy) echo 'MESSAGE depth 2 ev -900' ;;
    desert) leave_a_child && exit 7 ;;
    hang) leave_a_child && wait ;;
    stall) [ "$(wc -l <results.jsonl)" -gt 3 ] && [ ! -e go ] && read -r _ && exit ;;
    learning) echo moved >>"$folder/memory" ;;
    slow) sleep 0.3 ;;
    lavish) sleep 0.03 ;;
    pausing) kill -s STOP $PPID && (sleep 4 && kill -s CONT $PPID &) ;;
    unlimited) echo 'MESSAGE depth 30 nodes 9m' && read -r _ && exit ;;
    unwilling) echo 'ERROR no network' && return ;;
    stubborn) echo "$points" && return ;;
    greedy) hoard=$(head -c 30000000 /dev/zero | tr '\0' x) && echo "DEBUG ${#hoard}" ;;
    chatty) yes 'MESSAGE more' ;;
    endless) tr '\0' x </dev/zero ;;
    quirky) printf 'MESSAGE depth \n-3 ev 9\r\n\377\r\nERROR what\nMESSAGE depth 4 score mate 3\n' ;;
    esac
    for point in $points; do
        case $taken in *" $point "*) continue ;; esac
        taken="$taken$point "
        case $habit in
        terse) printf '%s score 3\r' "$point" ;;
        suggest) echo "SUGGEST $point" ;;
        *) printf '%s\r\n' "$point" ;;
        esac
        return
    done
}

while read -r command argument; do
    echo "$command $argument" >>"heard-$habit"
    case $command in
    START | RECTSTART) [ "$habit" = refuse ] && echo 'ERROR too small' || echo OK ;;
    ABOUT) [ "$habit" = shy ] && echo 'ERROR what' || echo 'name="script"' ;;
    PLAY) echo "$argument" ;;
    INFO)
        case "$habit ${argument% *}" in
        'heavy max_memory') echo loading && sleep 4 ;;
        'seedless seed') echo 'ERROR unknown key' ;;
        'learning folder'*) folder=${argument#folder } ;;
        'narrow rule') echo 'ERROR unsupported rule' ;;
        esac
        ;;
    SWAP2BOARD) opening=0 ;;
    *,*,*) taken="$taken${command%,*} " ;;
    *,*) opening=$((opening + 1)) ;;
    TURN) taken="$taken$argument " && move ;;
    BEGIN) move ;;
    DONE)
        case $opening:$habit in
        :*) move ;;
        0:*) echo '10,10 11,11 12,10' ;;
        *:swap) echo SWAP ;;
        3:add) echo '13,13 10,13' ;;
        *) echo '14,14' ;;
        esac
        opening=
        ;;
    END) exit ;;
    esac
done
