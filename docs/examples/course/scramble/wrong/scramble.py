from getpass import getpass
from pathlib import Path

try:
    # The file is made before the key is known, so Ctrl-C leaves it behind.
    with open("letter.bin", "wb") as out:
        key = int(getpass("Key: "))
        out.write(bytes(byte ^ key for byte in Path("letter.txt").read_bytes()))
except KeyboardInterrupt:
    print("Cancelled.")
