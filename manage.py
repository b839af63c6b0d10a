#!/usr/bin/env python
from scorepad.config.cli import main

if __name__ == "__main__":
    main()
