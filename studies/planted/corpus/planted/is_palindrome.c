#include <stdio.h>
#include <string.h>

int is_palindrome(const char *str) {
    int left = 0;
    int right = (int)strlen(str) - 1;
    while (left < right) {
        if (str[left] != str[right])
            return 0;
        left++;
        right--;
    }
    return 1;
}

int main(void) {
    int ok = 1;
    ok &= is_palindrome("") == 1;
    ok &= is_palindrome("x") == 1;
    ok &= is_palindrome("noon") == 1;
    ok &= is_palindrome("racecar") == 1;
    ok &= is_palindrome("ab") == 0;
    ok &= is_palindrome("abca") == 0;
    ok &= is_palindrome("xbcba") == 0;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
