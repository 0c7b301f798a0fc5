#include <ctype.h>
#include <stdio.h>
#include <string.h>

void mask_long_numbers(char *text, int keep) {
    int run = 0;
    for (; *text != '\0'; text++) {
        run = isdigit((unsigned char)*text) ? run + 1 : 0;
        if (run > keep)
            *text = '#';
    }
}

int main(void) {
    int ok = 1;
    char note[] = "4711 to room 12, pin 90210";
    char short_note[] = "a1b22";
    mask_long_numbers(note, 2);
    mask_long_numbers(short_note, 0);
    ok &= strcmp(note, "47## to room 12, pin 90###") == 0;
    ok &= strcmp(short_note, "a#b##") == 0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
