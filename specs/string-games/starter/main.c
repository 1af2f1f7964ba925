// Author: (your name)
// String games. handout.md says what they must do.
#include <stdio.h>

int main(void) {
    return 0;
}
