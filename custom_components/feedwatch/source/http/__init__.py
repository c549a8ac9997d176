"""Asking servers for documents."""
