#include <stdio.h>

int days_in_month(int month, int year) {
    switch (month) {
    case 4:
    case 6:
    case 9:
    case 11:
        return 30;
    case 2:
        return (year % 4 == 0 && year % 100 != 0) || year % 400 == 0 ? 29 : 28;
    default:
        return 31;
    }
}

int main(void) {
    int ok = 1;
    const int expected[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    for (int i = 0; i < 12; i++)
        ok &= days_in_month(i + 1, 2023) == expected[i];
    ok &= days_in_month(2, 2024) == 29;
    ok &= days_in_month(2, 1900) == 28;
    ok &= days_in_month(2, 2000) == 29;
    ok &= days_in_month(3, 2000) == 31;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
