#include <stdio.h>

double average(const double *values, int count) {
    if (count == 0)
        return 0.0;
    double sum = 0.0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum / count;
}

int main(void) {
    int ok = 1;
    const double data[] = {1.5, 2.5, 8.0, -3.0, 11.0, 100.0};
    ok &= average(data, 0) == 0.0;
    ok &= average(data, 1) == 1.5;
    ok &= average(data, 4) == 2.25;
    ok &= average(data, 5) == 4.0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
