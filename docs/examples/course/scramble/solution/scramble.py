from getpass import getpass
from pathlib import Path

try:
    key = int(getpass("Key: "))
    letter = Path("letter.txt").read_bytes()
    Path("letter.bin").write_bytes(bytes(byte ^ key for byte in letter))
except KeyboardInterrupt:
    print("Cancelled.")
