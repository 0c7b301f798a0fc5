#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *duplicate_string(const char *src) {
    size_t size = strlen(src) + 1;
    char *copy = malloc(size);
    if (copy != NULL)
        memcpy(copy, src, size);
    return copy;
}

int main(void) {
    int ok = 1;
    const char *texts[] = {"a longer line of text", "a line of text", "ab", ""};
    for (int i = 0; i < 4; i++) {
        char *copy = duplicate_string(texts[i]);
        ok &= copy != NULL && copy != texts[i] && strcmp(copy, texts[i]) == 0;
        if (ok)
            free(copy);
    }
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
