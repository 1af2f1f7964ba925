#include <stdio.h>

int main(int argc, char **argv) {
    FILE *in = argc == 3 ? fopen(argv[1], "rb") : NULL;
    if (!in) return 1;
    FILE *out = fopen(argv[2], "wb");
    for (int byte = getc(in), next; byte != EOF; byte = next) {
        int length = 1;
        while ((next = getc(in)) == byte && length < 255) length++;
        fprintf(out, "%d%c", length, byte);
    }
    return fclose(out);
}
