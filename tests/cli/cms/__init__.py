"""Real content management systems, filled with content whose right answers are known."""
