#include <stdio.h>

int count_bounces(double height) {
    int bounces = 0;
    while (height >= 0.5) {
        height = height > 8.0 ? height / 4.0 : height * 0.75 - 0.125;
        bounces++;
    }
    return bounces;
}

int main(void) {
    int ok = 1;
    ok &= count_bounces(0.25) == 0;
    ok &= count_bounces(0.5) == 1;
    ok &= count_bounces(1.0) == 2;
    ok &= count_bounces(8.0) == 8;
    ok &= count_bounces(8.5) == 5;
    ok &= count_bounces(32.0) == 9;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
