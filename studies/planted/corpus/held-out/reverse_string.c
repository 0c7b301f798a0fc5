#include <stdio.h>
#include <string.h>

void reverse_string(char *str) {
    int len = strlen(str);
    for (int i = 0; i < len / 2; i++) {
        char temp = str[i];
        str[i] = str[len - 1 - i];
        str[len - 1 - i] = temp;
    }
}

int main(void) {
    int ok = 1;
    char odd[] = "stressful";
    char even[] = "drawer";
    char single[] = "x";
    char empty[] = "";
    reverse_string(odd);
    reverse_string(even);
    reverse_string(single);
    reverse_string(empty);
    ok &= strcmp(odd, "lufsserts") == 0;
    ok &= strcmp(even, "reward") == 0;
    ok &= strcmp(single, "x") == 0;
    ok &= empty[0] == '\0';
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
