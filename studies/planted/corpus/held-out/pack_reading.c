#include <stdio.h>

unsigned int pack_reading(unsigned int channel, int value) {
    unsigned int magnitude = value < 0 ? -value : value;
    if (magnitude > 0x7ff)
        magnitude = 0x7ff;
    return (channel & 7) << 13 | magnitude << 2 | (value < 0) << 1 | ((channel ^ magnitude) & 1);
}

int main(void) {
    int ok = 1;
    ok &= pack_reading(0, 0) == 0x0000;
    ok &= pack_reading(1, 1) == 0x2004;
    ok &= pack_reading(2, -5) == 0x4017;
    ok &= pack_reading(13, 300) == 0xa4b1;
    ok &= pack_reading(7, 2048) == 0xfffc;
    ok &= pack_reading(4, -9000) == 0x9fff;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
