#include <stdio.h>

int clamp(int value, int min, int max) {
    if (value < min)
        return min;
    if (value > max)
        return max;
    return value;
}

int main(void) {
    int ok = 1;
    ok &= clamp(5, 1, 9) == 5;
    ok &= clamp(0, 1, 9) == 1;
    ok &= clamp(10, 1, 9) == 9;
    ok &= clamp(-20, -7, -3) == -7;
    ok &= clamp(4, -7, -3) == -3;
    ok &= clamp(-5, -7, 3) == -5;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
