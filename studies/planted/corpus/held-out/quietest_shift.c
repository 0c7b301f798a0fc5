#include <stdio.h>

int quietest_shift(const int *loads, int hours) {
    int best = -1;
    int lowest = 0;
    for (int start = 0; start + 3 <= hours; start += 2) {
        int cost = 2 * loads[start] + loads[start + 1] + loads[start + 2];
        if (best < 0 || cost < lowest) {
            best = start;
            lowest = cost;
        }
    }
    return best;
}

int main(void) {
    int ok = 1;
    const int day[] = {5, 1, 2, 6, 4, 2, 1, 9, 3, 1, 0, 0};
    const int level[] = {3, 1, 2, 3, 2, 4, 3};
    const int close[] = {3, 0, 1, 5, 0, 9, 9};
    const int early[] = {3, 0, 0, 4, 0};
    ok &= quietest_shift(day, 2) == -1;
    ok &= quietest_shift(day, 3) == 0;
    ok &= quietest_shift(day, 10) == 4;
    ok &= quietest_shift(day, 11) == 8;
    ok &= quietest_shift(level, 7) == 0;
    ok &= quietest_shift(close, 7) == 0;
    ok &= quietest_shift(early, 5) == 2;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
