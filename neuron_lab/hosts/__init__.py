"""The only code that knows where it runs: Streamlit, processes and threads."""
