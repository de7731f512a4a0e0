"""Rebuilding the shipped models."""
