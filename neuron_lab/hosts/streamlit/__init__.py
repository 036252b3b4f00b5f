"""The course as a multi-page Streamlit app."""
