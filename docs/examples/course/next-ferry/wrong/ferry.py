from datetime import date

import requests

leaves = date.fromisoformat(requests.get("https://example.org/ferry").json()["next"])
print(f"The next ferry leaves in {leaves.day - date.today().day} days.")
