#include <stdio.h>

char ticket_check_letter(unsigned int serial) {
    unsigned int sum = 5;
    unsigned int previous = 1;
    do {
        unsigned int digit = serial % 10;
        sum += digit * previous;
        previous = digit + 2;
        serial /= 10;
    } while (serial != 0);
    return 'A' + sum % 23;
}

int main(void) {
    int ok = 1;
    ok &= ticket_check_letter(0) == 'F';
    ok &= ticket_check_letter(7) == 'M';
    ok &= ticket_check_letter(13) == 'N';
    ok &= ticket_check_letter(905) == 'F';
    ok &= ticket_check_letter(48261) == 'U';
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
