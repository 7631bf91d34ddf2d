"""The command line: parse a request, call one service, render."""
