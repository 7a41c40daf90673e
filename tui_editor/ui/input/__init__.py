"""What keys, the mouse and pastes mean, and what becomes of them while a job runs."""
