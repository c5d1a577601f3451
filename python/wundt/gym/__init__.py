"""Gymnasium's observations as facts, and wundt's actions as Gymnasium's."""
