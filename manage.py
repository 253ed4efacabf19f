#!/usr/bin/env python
from atara_site.cli import main

if __name__ == "__main__":
    main()
