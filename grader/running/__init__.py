"""Running a notebook's cells in a fresh, confined process. That process runs `inside`."""
