"""Problem sheets and answer sheets, to print."""
