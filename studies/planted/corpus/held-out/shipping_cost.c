#include <stdio.h>

int shipping_cost(char zone, int grams) {
    int steps = (grams + 249) / 250;
    switch (zone) {
    case 'L':
        return 120 + steps * 15;
    case 'N':
        return 290 + steps * 40;
    case 'W':
        return steps > 8 ? -1 : steps * 310;
    default:
        return -1;
    }
}

int main(void) {
    int ok = 1;
    ok &= shipping_cost('L', 250) == 135;
    ok &= shipping_cost('L', 251) == 150;
    ok &= shipping_cost('N', 900) == 450;
    ok &= shipping_cost('W', 2000) == 2480;
    ok &= shipping_cost('W', 2001) == -1;
    ok &= shipping_cost('X', 100) == -1;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
