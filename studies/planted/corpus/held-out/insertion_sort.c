#include <stdio.h>
#include <string.h>

void insertion_sort(int *arr, int n) {
    for (int i = 1; i < n; i++) {
        int key = arr[i];
        int j = i - 1;
        while (j >= 0 && arr[j] > key) {
            arr[j + 1] = arr[j];
            j--;
        }
        arr[j + 1] = key;
    }
}

int main(void) {
    int ok = 1;
    int mixed[] = {99, 12, 5, -3, 40, 5, 0, 18, -6, -50};
    const int mixed_sorted[] = {99, -6, -3, 0, 5, 5, 12, 18, 40, -50};
    int pair[] = {2, 1, 0};
    insertion_sort(mixed + 1, 8);
    ok &= memcmp(mixed, mixed_sorted, sizeof mixed) == 0;
    insertion_sort(pair, 1);
    ok &= pair[0] == 2 && pair[1] == 1;
    insertion_sort(pair, 2);
    ok &= pair[0] == 1 && pair[1] == 2 && pair[2] == 0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
