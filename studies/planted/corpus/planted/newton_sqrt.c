#include <stdio.h>

double newton_sqrt(double x) {
    if (x <= 0.0)
        return 0.0;
    double guess = x;
    for (int i = 0; i < 30; i++)
        guess = (guess + x / guess) / 2.0;
    return guess;
}

int main(void) {
    int ok = 1;
    ok &= newton_sqrt(-4.0) == 0.0;
    ok &= newton_sqrt(0.0) == 0.0;
    ok &= newton_sqrt(0.25) == 0.5;
    ok &= newton_sqrt(144.0) == 12.0;
    ok &= newton_sqrt(2.0) > 1.41421356 && newton_sqrt(2.0) < 1.41421357;
    ok &= newton_sqrt(1e30) > 9.31e20 && newton_sqrt(1e30) < 9.32e20;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
