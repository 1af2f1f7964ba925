def price(grams: int) -> int:
    return 2 if grams <= 100 else 5
