#include <stdio.h>
#include <string.h>

void matrix_multiply(const int *a, const int *b, int *result, int n) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            int sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            result[i * n + j] = sum;
        }
    }
}

int main(void) {
    int ok = 1;
    const int p[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    const int q[] = {2, -1, 4, 3, 1, 0, -2, 5, 6};
    const int two[] = {10, 5, 22, 9, -7, -7, -7, -7, -7, -7};
    const int three[] = {2, 16, 22, 11, 31, 52, 20, 46, 82, -7};
    int out[] = {-7, -7, -7, -7, -7, -7, -7, -7, -7, -7};
    matrix_multiply(p, q, out, 2);
    ok &= memcmp(out, two, sizeof out) == 0;
    matrix_multiply(p, q, out, 3);
    ok &= memcmp(out, three, sizeof out) == 0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
