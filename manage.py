#!/usr/bin/env python
from larp.cli import main

if __name__ == "__main__":
    main()
