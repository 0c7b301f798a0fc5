#include <stdio.h>

unsigned long djb2_hash(const char *str) {
    unsigned long hash = 5381;
    while (*str != '\0')
        hash = hash * 33 + (unsigned char)*str++;
    return hash;
}

int main(void) {
    int ok = 1;
    ok &= djb2_hash("") == 5381;
    ok &= djb2_hash("a") == 177670;
    ok &= djb2_hash("\xff") == 177828;
    ok &= djb2_hash("hello") == 210714636441;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
