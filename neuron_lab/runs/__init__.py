"""Long work and what it leaves behind: training runs, the executor and the store."""
