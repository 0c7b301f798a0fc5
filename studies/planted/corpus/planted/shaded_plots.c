#include <stdio.h>

int shaded_plots(const int *heights, int side) {
    int shaded = 0;
    for (int row = 0; row < side; row++) {
        for (int col = 1; col < side; col++) {
            if (heights[row * side + col - 1] - heights[row * side + col] > row + 1)
                shaded++;
        }
    }
    return shaded;
}

int main(void) {
    int ok = 1;
    const int field[] = {9, 7, 6, 8, 5, 1, 8, 2, 7, 4, 5, 0, 9, 5, 0, -7, -20, -40, -60, -80};
    ok &= shaded_plots(field, 0) == 0;
    ok &= shaded_plots(field, 1) == 0;
    ok &= shaded_plots(field, 2) == 1;
    ok &= shaded_plots(field, 3) == 4;
    ok &= shaded_plots(field, 4) == 6;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
