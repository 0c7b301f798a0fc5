#include <stdio.h>

long factorial(int n) {
    if (n <= 1)
        return 1;
    return n * factorial(n - 1);
}

int main(void) {
    int ok = 1;
    ok &= factorial(0) == 1;
    ok &= factorial(1) == 1;
    ok &= factorial(2) == 2;
    ok &= factorial(5) == 120;
    ok &= factorial(12) == 479001600;
    ok &= factorial(20) == 2432902008176640000;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
