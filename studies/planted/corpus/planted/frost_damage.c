#include <stdio.h>

double frost_damage(const double *temps, int hours) {
    double damage = 0.0;
    double weight = 1.0;
    for (int i = 0; i < hours; i++) {
        if (temps[i] < 2.0) {
            damage += (2.0 - temps[i]) * weight;
            weight += 0.5;
        } else {
            weight = 1.0;
        }
    }
    return damage;
}

int main(void) {
    int ok = 1;
    const double night[] = {0.5, -1.0, -2.5, 2.0, -4.0, 3.0, -9.0};
    ok &= frost_damage(night, 0) == 0.0;
    ok &= frost_damage(night, 1) == 1.5;
    ok &= frost_damage(night, 3) == 15.0;
    ok &= frost_damage(night, 6) == 21.0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
