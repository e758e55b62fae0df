"""The operator's use cases: backup, diagnosis, status, cleanup and logs."""
