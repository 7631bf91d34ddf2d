from workings.cli.main import main

main()
