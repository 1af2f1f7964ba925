#include "gauge.h"

int threshold = 1;

int wet_days(const int rain[], int days) {
    int count = 0;
    for (int i = 0; i < days; i++) count += rain[i] > threshold;
    return count;
}

void wettest(const int rain[], int days, int *day) {
    *day = 0;
    for (int i = 1; i < days; i++)
        if (rain[i] > rain[*day]) *day = i;
}

void cap(int rain[], int days) {
    for (int i = 0; i < days; i++)
        if (rain[i] > GAUGE_SIZE) rain[i] = GAUGE_SIZE;
}
