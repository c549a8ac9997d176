"""What is kept on disk. The only folder with SQL."""
