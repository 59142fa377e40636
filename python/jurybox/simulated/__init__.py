"""Simulated studies. No real model or person produced any of their data."""
