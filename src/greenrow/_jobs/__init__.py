"""Long runs: units of work, done on threads or on a cluster, and recorded in a checkpoint."""
