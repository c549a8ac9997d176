"""What users are told: errors in words, and repairs."""
