#!/usr/bin/env bash
# Frame times of the figures in docs/plotting.md, at 1920x1080 with the window's look. Run it in the source folder.
set -euo pipefail
program=${1:-build/wavegrid}

measure() {
    printf '%-14s' "$1"
    "$program" bench -q --defaults plot --size 1920x1080 --frames 40 "${@:2}" | awk '$1 == "frame" {print $2, "ms"}'
}

measure tangent-plane assets/figures/tangent-plane.ini
measure conic --add 'x^2 + y^2 = z^2' --add 'z = y/2 - 2' --opacity 0.6
measure helix assets/figures/helix.ini
measure interference -e 'cos(5 hypot(x - 1.5, y)) + cos(5 hypot(x + 1.5, y))' --view top --lighting off \
    --color coolwarm --title 'Two sources in phase'
measure poles -e 'w = 5(z^2 - 4)/(z^3 + 27)' --z-range 0:4
measure plate --data assets/figures/plate.csv
measure terrain --data assets/figures/volcano.png
