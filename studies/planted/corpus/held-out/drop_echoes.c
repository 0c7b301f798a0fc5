#include <stdio.h>
#include <string.h>

int drop_echoes(int *times, int n, int gap) {
    int kept = 0;
    for (int i = 0; i < n; i++) {
        if (kept == 0 || times[i] - times[kept - 1] >= gap + kept)
            times[kept++] = times[i];
    }
    return kept;
}

int main(void) {
    int ok = 1;
    int pings[] = {2, 5, 8, 14, 15, 22, 23, 40, 99};
    const int clean[] = {2, 8, 15, 23, 40};
    ok &= drop_echoes(pings, 0, 5) == 0;
    ok &= drop_echoes(pings, 8, 5) == 5;
    ok &= memcmp(pings, clean, sizeof clean) == 0;
    ok &= pings[8] == 99;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
