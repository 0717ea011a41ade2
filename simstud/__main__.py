from simstud.cli.app import main

main()
