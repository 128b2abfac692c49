"""Sets GM Companion up in .venv and opens it. docs/install.md has the options.

Any Python can parse this file, so that an old one gets a reason and not a syntax error.
"""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            "GM Companion needs Python 3.11 or newer, and this is "
            + sys.version.split()[0]
            + ". Get a newer one from python.org or your package manager."
        )
    from launcher import main

    sys.exit(main(sys.argv[1:]))
