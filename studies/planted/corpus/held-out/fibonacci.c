#include <stdio.h>

int fibonacci(int n) {
    if (n < 2)
        return n;
    return fibonacci(n - 1) + fibonacci(n - 2);
}

int main(void) {
    int ok = 1;
    const int expected[] = {0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55};
    for (int i = 0; i < 11; i++)
        ok &= fibonacci(i) == expected[i];
    ok &= fibonacci(20) == 6765;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
