"""Building the Windows installer on Linux."""
