from floorcert.cli import console

console()
