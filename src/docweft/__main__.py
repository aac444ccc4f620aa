from docweft.cli import main

main()
