"""`python -m greenrow`."""

from greenrow._cli.main import main

main()
