#include <stdio.h>

long mod_pow(long base, long exponent, long modulus) {
    long result = 1;
    base %= modulus;
    while (exponent > 0) {
        if (exponent & 1)
            result = result * base % modulus;
        base = base * base % modulus;
        exponent >>= 1;
    }
    return result;
}

int main(void) {
    int ok = 1;
    ok &= mod_pow(7, 0, 13) == 1;
    ok &= mod_pow(20, 1, 13) == 7;
    ok &= mod_pow(2, 10, 1000) == 24;
    ok &= mod_pow(4, 13, 497) == 445;
    ok &= mod_pow(2, 1000000006, 1000000007) == 1;
    ok &= mod_pow(1000000007000000003, 4, 1000000007) == 81;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
