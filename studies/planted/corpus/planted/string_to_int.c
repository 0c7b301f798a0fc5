#include <stdio.h>

int string_to_int(const char *str) {
    int sign = 1;
    int result = 0;
    if (*str == '-') {
        sign = -1;
        str++;
    }
    while (*str >= '0' && *str <= '9') {
        result = result * 10 + (*str - '0');
        str++;
    }
    return sign * result;
}

int main(void) {
    int ok = 1;
    ok &= string_to_int("") == 0;
    ok &= string_to_int("7") == 7;
    ok &= string_to_int("9051") == 9051;
    ok &= string_to_int("-308") == -308;
    ok &= string_to_int("12:30") == 12;
    ok &= string_to_int("3/4") == 3;
    ok &= string_to_int("x5") == 0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
