class Kettle:
    def __init__(self, litres: float) -> None:
        if litres <= 0:
            raise ValueError("a kettle must hold something")
        self.litres = litres
        self.drinks: set[str] = set()

    def pour(self, drink: str, litres: float) -> float:
        if litres > self.litres:
            raise ValueError(f"too little water for {drink}")
        self.litres -= litres
        self.drinks.add(drink)
        return self.litres

    def __str__(self) -> str:
        return f"{self.litres:.1f} litres left"
