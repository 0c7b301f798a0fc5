#include <stdio.h>

int crates_needed(int items, int capacity) {
    if (items <= capacity)
        return items > 0;
    int crates = (items + capacity - 1) / capacity;
    return crates + crates_needed(crates, capacity + 1);
}

int main(void) {
    int ok = 1;
    ok &= crates_needed(0, 4) == 0;
    ok &= crates_needed(1, 4) == 1;
    ok &= crates_needed(4, 4) == 1;
    ok &= crates_needed(5, 4) == 3;
    ok &= crates_needed(20, 4) == 6;
    ok &= crates_needed(24, 4) == 9;
    ok &= crates_needed(500, 3) == 221;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
