#include <stdio.h>
#include <string.h>

int format_lap(char *buffer, int tenths) {
    int seconds = tenths / 10;
    if (seconds >= 600)
        return sprintf(buffer, "+%dm", seconds / 60);
    return sprintf(buffer, "%d'%02d.%d", seconds / 60, seconds % 60, tenths % 10);
}

int main(void) {
    int ok = 1;
    char text[32] = "";
    ok &= format_lap(text, 754) == 6 && strcmp(text, "1'15.4") == 0;
    ok &= format_lap(text, 609) == 6 && strcmp(text, "1'00.9") == 0;
    ok &= format_lap(text, 5999) == 6 && strcmp(text, "9'59.9") == 0;
    ok &= format_lap(text, 6000) == 4 && strcmp(text, "+10m") == 0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
