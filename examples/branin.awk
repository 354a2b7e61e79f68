# Branin's function of x and y. Its lowest value is 0.397887, at three points.
BEGIN {
    pi = atan2(0, -1)
    valley = y - 5.1 * x * x / (4 * pi * pi) + 5 * x / pi - 6
    printf "%.15g\n", valley * valley + 10 * (1 - 1 / (8 * pi)) * cos(x) + 10
}
