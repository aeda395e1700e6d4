"""Files from and for a learning management system: downloads, rosters and grade sheets."""
