"""What to time: each module here has a list of jobs, JOBS."""
