import sys

total = 0
for number, line in enumerate(sys.stdin, 1):
    try:
        total += int(line)
    except ValueError:
        print(f"Line {number} is not a whole number.")
print("Total:", total)
