#include <stdio.h>

int main(void) {
    int total = 0, number = 0;
    do {
        printf("Number? ");
        if (scanf("%d", &number) != 1) return 1;
        total += number;
    } while (number != 0);
    printf("%d\n", total);
    return 0;
}
