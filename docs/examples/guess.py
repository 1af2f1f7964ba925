import random

HIGHEST = 100


def compare(guess: int, secret: int) -> str:
    if guess < secret:
        return "Higher."
    if guess > secret:
        return "Lower."
    return "Right!"


def main() -> None:
    secret = random.randint(1, HIGHEST)
    print(f"I am thinking of a number from 1 to {HIGHEST}.")
    while True:
        answer = compare(int(input("Your guess: ")), secret)
        print(answer)
        if answer == "Right!":
            break


if __name__ == "__main__":
    main()
