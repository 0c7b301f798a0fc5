#include <stdio.h>

int gcd(int a, int b) {
    while (b != 0) {
        int remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

int main(void) {
    int ok = 1;
    ok &= gcd(48, 18) == 6;
    ok &= gcd(18, 48) == 6;
    ok &= gcd(17, 5) == 1;
    ok &= gcd(1071, 462) == 21;
    ok &= gcd(9, 0) == 9;
    ok &= gcd(0, 7) == 7;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
