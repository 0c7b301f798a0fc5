#include <stdio.h>

int binary_search(const int *arr, int n, int target) {
    int low = 0;
    int high = n - 1;
    while (low <= high) {
        int mid = low + (high - low) / 2;
        if (arr[mid] == target)
            return mid;
        if (arr[mid] < target)
            low = mid + 1;
        else
            high = mid - 1;
    }
    return -1;
}

int main(void) {
    int ok = 1;
    const int sorted[] = {-9, -4, 0, 3, 8, 15, 21, 40, 77};
    const int repeated[] = {5, 5, 5, 5, 5, 5, 5};
    for (int i = 0; i < 9; i++) {
        ok &= binary_search(sorted, 9, sorted[i]) == i;
        ok &= binary_search(sorted, 9, sorted[i] + 1) == -1;
        ok &= binary_search(sorted, i, sorted[i]) == -1;
    }
    ok &= binary_search(sorted + 1, 8, -9) == -1;
    ok &= binary_search(repeated, 7, 5) == 3;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
