#include <stdio.h>

float dot_product(const float *a, const float *b, int n) {
    float sum = 0.0f;
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

int main(void) {
    int ok = 1;
    const float u[] = {1.5f, -2.0f, 3.0f, 0.5f, 4.0f, 7.0f, 9.0f};
    const float v[] = {4.0f, 5.0f, 2.5f, 8.0f, -0.25f, 3.0f, 9.0f};
    ok &= dot_product(u, v, 0) == 0.0f;
    ok &= dot_product(u, v, 1) == 6.0f;
    ok &= dot_product(u, v, 3) == 3.5f;
    ok &= dot_product(u, v, 6) == 27.5f;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
