#include <stdio.h>
#include <string.h>

int spill_over(int *tanks, int count, int limit) {
    int excess = 0;
    for (int i = 0; i < count; i++) {
        tanks[i] += excess * 3 / 4;
        excess = tanks[i] > limit ? tanks[i] - limit : 0;
        tanks[i] -= excess;
    }
    return excess;
}

int main(void) {
    int ok = 1;
    int chain[] = {4, 30, 2, 1, 6, 19, 77};
    const int settled[] = {4, 10, 10, 6, 6, 10, 77};
    ok &= spill_over(chain, 6, 10) == 9;
    ok &= memcmp(chain, settled, sizeof chain) == 0;
    ok &= spill_over(chain, 0, 1) == 0;
    ok &= spill_over(chain, 2, 12) == 0;
    ok &= spill_over(chain, 1, 3) == 1 && chain[0] == 3;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
