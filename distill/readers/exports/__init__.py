"""Structured exports: one module a format."""
