#!/bin/bash
# Times tubes, arrows and data with the window's look. Usage: tests/bench/marks.sh [PROGRAM]
set -eu
program=${1:-build/wavegrid}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

measure() {
    echo "== $1"
    "$program" bench -q --size 1920x1080 --frames 30 "${@:2}" | tail -n +2
}

measure "64^3 field" -e '(-y, x, sin(3z - t))' -r 64
measure "64^3 field, plotted" --defaults plot -e '(-y, x, sin(3z - t))' -r 64
measure "helix, point and tangent" --defaults plot --define 'r(t) = <cos t, sin t, t/5>' \
    --add 'r(u)' --u-range 0:4pi --add 'r(t)' --add "vector(r(t), r(t) + r'(t))"
measure "saddle, plane, point and gradient" --defaults plot --define 'f(x, y) = (x^2 - y^2)/5' \
    --add 'z = f(x, y)' --contours 12 --add 'z = f(2, 0) + f_x(2, 0)(x - 2)' --opacity 0.5 \
    --add '(2, 0, f(2, 0))' --label P --add 'grad(f)'
for side in 512 4096; do
    "$program" render -q -f ripple --style surface --view top --samples 1 --size "${side}x$side" -o "$folder/heights.png"
    measure "height map of $side^2" --defaults plot --data "$folder/heights.png"
done
