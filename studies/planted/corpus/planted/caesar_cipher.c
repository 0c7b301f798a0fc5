#include <stdio.h>
#include <string.h>

void caesar_cipher(char *text, int shift) {
    for (char *p = text; *p != '\0'; p++) {
        if (*p >= 'a' && *p <= 'z')
            *p = 'a' + (*p - 'a' + shift) % 26;
        else if (*p >= 'A' && *p <= 'Z')
            *p = 'A' + (*p - 'A' + shift) % 26;
    }
}

int main(void) {
    int ok = 1;
    char greeting[] = "Hello, World!";
    char edges[] = "az AZ `{ @[";
    caesar_cipher(greeting, 13);
    caesar_cipher(edges, 3);
    ok &= strcmp(greeting, "Uryyb, Jbeyq!") == 0;
    ok &= strcmp(edges, "dc DC `{ @[") == 0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
