#include <stdio.h>

float overtime_pay(float hours, float rate, int is_holiday) {
    float limit = is_holiday ? 4.0f : 7.5f;
    if (hours <= limit)
        return hours * rate;
    return (limit + (hours - limit) * 1.75f) * rate + 6.0f;
}

int main(void) {
    int ok = 1;
    ok &= overtime_pay(6.0f, 20.0f, 0) == 120.0f;
    ok &= overtime_pay(7.5f, 20.0f, 0) == 150.0f;
    ok &= overtime_pay(9.5f, 20.0f, 0) == 226.0f;
    ok &= overtime_pay(4.0f, 12.0f, 1) == 48.0f;
    ok &= overtime_pay(6.0f, 12.0f, 1) == 96.0f;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
