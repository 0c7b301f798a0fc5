#include <stdio.h>

int linear_search(const int *arr, int size, int key) {
    for (int i = 0; i < size; i++) {
        if (arr[i] == key)
            return i;
    }
    return -1;
}

int main(void) {
    int ok = 1;
    const int data[] = {8, -3, 15, 4, 15, 42};
    ok &= linear_search(data, 6, 8) == 0;
    ok &= linear_search(data, 6, 15) == 2;
    ok &= linear_search(data, 6, 4) == 3;
    ok &= linear_search(data, 6, 42) == 5;
    ok &= linear_search(data, 5, 42) == -1;
    ok &= linear_search(data, 0, 8) == -1;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
