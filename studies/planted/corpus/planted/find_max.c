#include <stdio.h>

int find_max(const int *arr, int n) {
    int max = arr[0];
    for (int i = 1; i < n; i++) {
        if (arr[i] > max)
            max = arr[i];
    }
    return max;
}

int main(void) {
    int ok = 1;
    const int mixed[] = {3, 9, -1, 4, 12, 7, 2, 30, 5, 99};
    const int negative[] = {-2, -8, -5};
    ok &= find_max(mixed, 1) == 3;
    ok &= find_max(mixed, 2) == 9;
    ok &= find_max(mixed, 7) == 12;
    ok &= find_max(mixed, 9) == 30;
    ok &= find_max(negative, 3) == -2;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
