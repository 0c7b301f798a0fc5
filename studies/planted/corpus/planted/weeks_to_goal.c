#include <stdio.h>

int weeks_to_goal(long goal, long deposit) {
    long balance = 0;
    int weeks = 0;
    while (balance < goal) {
        weeks++;
        balance += weeks % 5 == 0 ? -(balance / 8) : deposit;
    }
    return weeks;
}

int main(void) {
    int ok = 1;
    ok &= weeks_to_goal(0, 100) == 0;
    ok &= weeks_to_goal(1, 100) == 1;
    ok &= weeks_to_goal(400, 100) == 4;
    ok &= weeks_to_goal(450, 100) == 6;
    ok &= weeks_to_goal(451, 100) == 7;
    ok &= weeks_to_goal(1000, 100) == 14;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
