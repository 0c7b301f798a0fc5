#include <stdio.h>

int is_prime(int n) {
    if (n < 2)
        return 0;
    for (int i = 2; i * i <= n; i++) {
        if (n % i == 0)
            return 0;
    }
    return 1;
}

int main(void) {
    int ok = 1;
    const int expected[] = {0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0};
    for (int i = 0; i < 16; i++)
        ok &= is_prime(i) == expected[i];
    ok &= is_prime(-7) == 0;
    ok &= is_prime(49) == 0;
    ok &= is_prime(7919) == 1;
    ok &= is_prime(10403) == 0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
