#include <stdio.h>

int max_subarray(const int *nums, int n) {
    int best = nums[0];
    int current = nums[0];
    for (int i = 1; i < n; i++) {
        current = current > 0 ? current + nums[i] : nums[i];
        if (current > best)
            best = current;
    }
    return best;
}

int main(void) {
    int ok = 1;
    const int mixed[] = {-2, 1, -3, 4, -1, 2, 1, -5, 4, 50};
    const int negative[] = {-3, -8, -5};
    const int rising[] = {1, 5, 2};
    ok &= max_subarray(mixed, 9) == 6;
    ok &= max_subarray(mixed, 2) == 1;
    ok &= max_subarray(mixed, 1) == -2;
    ok &= max_subarray(negative, 3) == -3;
    ok &= max_subarray(rising, 3) == 8;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
