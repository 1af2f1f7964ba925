"""Classroom 50 runs this in a student's checkout. It lies beside check.mjs, in the bundle of `export student`."""

import json
import os
import subprocess
import sys
import tempfile
from datetime import datetime, timezone
from pathlib import Path


def main() -> int:
    result = Path("result.json")
    # A student may have committed one.
    result.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        check = Path(__file__).resolve().with_name("check.mjs")
        formats = ["--format", "github", "--format", f"classroom50={report}"]
        status = subprocess.run(["node", str(check), ".", *formats], check=False).returncode
        # 0 and 1 are grades. Anything else must not be recorded as a zero.
        if status not in (0, 1) or not report.exists():
            print("There is no grade. The reason is above.", file=sys.stderr)
            return 1
        scores = json.loads(report.read_text(encoding="utf-8"))
    commit = os.environ["COMMIT_URL"]
    about = {
        "classroom": os.environ["CLASSROOM"],
        "assignment": os.environ["ASSIGNMENT"],
        "submission": os.environ["SUBMISSION_TAG"],
        "commit": commit,
        "release": os.environ["RELEASE_URL"],
        "review": os.environ.get("REVIEW_URL") or commit,
        "datetime": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
    }
    result.write_text(json.dumps({**scores, **about}, indent=2) + "\n", encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
