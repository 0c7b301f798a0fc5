#include <stdio.h>

int free_seat_pairs(unsigned int taken, int seats) {
    int pairs = 0;
    int seat = 0;
    while (seat + 1 < seats) {
        if (seat % 4 != 3 && (taken >> seat & 3) == 0) {
            pairs++;
            seat++;
        }
        seat++;
    }
    return pairs;
}

int main(void) {
    int ok = 1;
    ok &= free_seat_pairs(0x00, 1) == 0;
    ok &= free_seat_pairs(0x00, 2) == 1;
    ok &= free_seat_pairs(0x00, 7) == 3;
    ok &= free_seat_pairs(0xe7, 8) == 0;
    ok &= free_seat_pairs(0x99, 8) == 2;
    ok &= free_seat_pairs(0x0aa, 12) == 2;
    ok &= free_seat_pairs(0x555, 12) == 0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
