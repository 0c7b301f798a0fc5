#include <stdio.h>

int count_set_bits(unsigned int value) {
    int count = 0;
    while (value != 0) {
        count += value & 1;
        value >>= 1;
    }
    return count;
}

int main(void) {
    int ok = 1;
    ok &= count_set_bits(0) == 0;
    ok &= count_set_bits(1) == 1;
    ok &= count_set_bits(6) == 2;
    ok &= count_set_bits(0x80000000u) == 1;
    ok &= count_set_bits(0x12345678u) == 13;
    ok &= count_set_bits(0xffffffffu) == 32;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
