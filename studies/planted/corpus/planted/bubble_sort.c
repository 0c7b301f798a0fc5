#include <stdio.h>
#include <string.h>

void bubble_sort(int *arr, int n) {
    for (int i = 0; i < n - 1; i++) {
        for (int j = 0; j < n - i - 1; j++) {
            if (arr[j] > arr[j + 1]) {
                int temp = arr[j];
                arr[j] = arr[j + 1];
                arr[j + 1] = temp;
            }
        }
    }
}

int main(void) {
    int ok = 1;
    int mixed[] = {99, 7, -2, 9, 7, 0, 31, 4, -8, -50};
    const int mixed_sorted[] = {99, -8, -2, 0, 4, 7, 7, 9, 31, -50};
    int pair[] = {2, 1, 0};
    bubble_sort(mixed + 1, 8);
    ok &= memcmp(mixed, mixed_sorted, sizeof mixed) == 0;
    bubble_sort(pair, 0);
    bubble_sort(pair, 1);
    ok &= pair[0] == 2 && pair[1] == 1;
    bubble_sort(pair, 2);
    ok &= pair[0] == 1 && pair[1] == 2 && pair[2] == 0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
