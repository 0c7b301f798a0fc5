#include <stdio.h>
#include <string.h>

int tag_is_valid(const char *tag) {
    const char *dash = strchr(tag, '-');
    if (dash == NULL || dash == tag)
        return 0;
    size_t digits = strspn(dash + 1, "0123456789");
    return dash[digits + 1] == '\0' && digits == (size_t)(dash - tag) * 2;
}

int main(void) {
    int ok = 1;
    ok &= tag_is_valid("K-07") == 1;
    ok &= tag_is_valid("OAK-123456") == 1;
    ok &= tag_is_valid("OAK-12345") == 0;
    ok &= tag_is_valid("K-07x") == 0;
    ok &= tag_is_valid("K07") == 0;
    ok &= tag_is_valid("-") == 0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
