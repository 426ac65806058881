"""What the portable program runs."""

import os
import sys
from types import ModuleType

from vaglio.__main__ import main

# Vaglio needs these no longer, and a PDF viewer that inherited them would load our libraries.
for variable in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH", "LD_LIBRARY_PATH"):
    os.environ.pop(variable, None)
if "LD_LIBRARY_PATH_ORIG" in os.environ:
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")

# reportlab imports Pillow for bitmaps, which no PDF of ours has. None tells it that there is none.
sys.modules["PIL"] = ModuleType("PIL")
vars(sys.modules["PIL"])["Image"] = None

sys.exit(main())
