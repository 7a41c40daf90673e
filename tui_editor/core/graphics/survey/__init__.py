"""What a terminal is asked, what it answers, and which picture is chosen from that."""
