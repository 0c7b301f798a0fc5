#include <stdio.h>

int rally_score(const char *shots) {
    int score = 0;
    int streak = 0;
    for (int i = 0; shots[i] != '\0'; i++) {
        if (shots[i] == 'x') {
            score -= score / 3;
            streak = 0;
        } else {
            score += ++streak;
        }
    }
    return score;
}

int main(void) {
    int ok = 1;
    ok &= rally_score("") == 0;
    ok &= rally_score("x") == 0;
    ok &= rally_score("o") == 1;
    ok &= rally_score("oooo") == 10;
    ok &= rally_score("ooooxoo") == 10;
    ok &= rally_score("oooooxxo") == 8;
    puts(ok ? "PASS" : "FAIL");
    return !ok;
}
