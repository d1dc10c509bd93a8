"""`python -m dialectmt`."""

import sys

from dialectmt.cli.main import main

sys.exit(main())
