#!/bin/sh
# An engine for tuning. It is best with a at 30 and b at -20: the further off they are, the more
# moves it wastes before it makes its five. Two of them never get in each other's way.

while read -r command key value; do
    case "$command $key" in
    START*) echo OK ;;
    ABOUT*) echo 'name="mock"' ;;
    'INFO a') miss_a=$((value > 30 ? value - 30 : 30 - value)) ;;
    'INFO b') miss_b=$((value > -20 ? value + 20 : -20 - value)) ;;
    BOARD*) stones=0 ;;
    *,*,*) stones=$((stones + 1)) ;;
    DONE* | TURN*)
        : "${wasted=$(((miss_a + miss_b) / 3))}" "${made=0}"
        top=$((stones % 2 * 16))
        if [ "$made" -lt "$wasted" ]; then
            echo "$((made % 10 * 3)),$((top + 2 + 3 * (made / 10 % 4)))"
        else
            echo "$((made - wasted)),$top"
        fi
        made=$((made + 1))
        ;;
    END*) exit ;;
    esac
done
