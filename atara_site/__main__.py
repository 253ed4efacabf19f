from atara_site.cli import main

main()
