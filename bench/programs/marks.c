#include <stdio.h>

int main(void) {
    int count, marks[100], best = 0;
    scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        scanf("%d", &marks[i]);
        if (marks[i] > marks[best]) best = i;
    }
    int total = 0;
    for (int i = 0; i < count; i++) total += marks[i];
    printf("%d %d\n", total, marks[best]);
    return 0;
}
