#include <stdio.h>

void slew_toward(float *levels, int n, float target) {
    for (int i = 0; i < n; i++) {
        float error = target - levels[i];
        levels[i] += error > 0.0f ? error / 4.0f : error / (i + 2);
    }
}

int main(void) {
    int ok = 1;
    float faders[] = {14.0f, 2.0f, 18.0f, 9.5f, 16.0f, 50.0f};
    const float expected[] = {12.0f, 4.0f, 16.0f, 9.625f, 15.0f, 50.0f};
    slew_toward(faders, 5, 10.0f);
    for (int i = 0; i < 6; i++)
        ok &= faders[i] == expected[i];
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
