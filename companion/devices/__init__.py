"""The buttons, readers and displays, through their real libraries, and a virtual table to stand in."""
