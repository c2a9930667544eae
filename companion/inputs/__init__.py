"""What was pressed or scanned, which command it means, and repairs when that goes wrong."""
