#include <stdio.h>

int parking_fee(int minutes, int hourly_rate) {
    if (minutes <= 20)
        return 0;
    int hours = (minutes % 1440 + 59) / 60;
    if (hours > 7)
        hours = 7;
    return (minutes / 1440 * 9 + hours) * hourly_rate;
}

int main(void) {
    int ok = 1;
    ok &= parking_fee(20, 3) == 0;
    ok &= parking_fee(21, 3) == 3;
    ok &= parking_fee(60, 3) == 3;
    ok &= parking_fee(61, 3) == 6;
    ok &= parking_fee(450, 3) == 21;
    ok &= parking_fee(1440, 3) == 27;
    ok &= parking_fee(2941, 4) == 80;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
