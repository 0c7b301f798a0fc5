#include <stdio.h>
#include <stdlib.h>

int lift_travel_time(const int *floors, int count) {
    int seconds = 0;
    int current = 0;
    for (int i = 0; i < count; i++) {
        if (floors[i] == current)
            continue;
        seconds += 7 + abs(floors[i] - current) * (floors[i] > current ? 3 : 2);
        current = floors[i];
    }
    return seconds;
}

int main(void) {
    int ok = 1;
    const int calls[] = {4, 4, 1, -2, 6, 9};
    ok &= lift_travel_time(calls, 0) == 0;
    ok &= lift_travel_time(calls, 1) == 19;
    ok &= lift_travel_time(calls, 2) == 19;
    ok &= lift_travel_time(calls, 3) == 32;
    ok &= lift_travel_time(calls, 5) == 76;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
