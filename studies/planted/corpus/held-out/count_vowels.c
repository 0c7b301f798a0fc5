#include <ctype.h>
#include <stdio.h>

int count_vowels(const char *str) {
    int count = 0;
    for (int i = 0; str[i] != '\0'; i++) {
        int c = tolower((unsigned char)str[i]);
        if (c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u')
            count++;
    }
    return count;
}

int main(void) {
    int ok = 1;
    ok &= count_vowels("") == 0;
    ok &= count_vowels("rhythm") == 0;
    ok &= count_vowels("a") == 1;
    ok &= count_vowels("Education") == 5;
    ok &= count_vowels("AEIOU aeiou") == 10;
    ok &= count_vowels("queue, 42 bees!") == 6;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
